"""What an operator can set, in the environment or in `.env`."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, HttpUrl, SecretStr, ValidationError, WebsocketUrl, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import HunchError


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="HUNCH_", env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    database: Path = Field(default_factory=lambda: user_data_path("hunch", appauthor=False) / "hunch.db")
    bundled_packs: bool = True
    max_questions: int = Field(default=40, ge=1, le=200)
    pictures: bool = True
    discord_api_url: HttpUrl | None = None
    discord_gateway_url: WebsocketUrl | None = None
    metrics_port: int | None = Field(default=None, ge=1, le=65535)
    metrics_host: str = "127.0.0.1"
    wikipedia_api_url: HttpUrl = HttpUrl("https://en.wikipedia.org/w/api.php")

    @field_validator("database")
    @classmethod
    def _absolute(cls, path: Path) -> Path:
        return path.expanduser().absolute()


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        # Pydantic's own message would quote the value, which may be a secret.
        causes = (f"HUNCH_{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors())
        raise HunchError("; ".join(causes)) from None
    except (UnicodeDecodeError, OSError) as error:
        raise HunchError(f".env cannot be read as UTF-8 text ({type(error).__name__}).") from None
