import pytest

from tests.support.hall import open_hall


@pytest.fixture
async def hall(small_cast):
    async with open_hall() as opened:
        yield opened
