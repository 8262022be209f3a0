"""Reading a card as a player does."""

import re


def walk(components):
    for component in components:
        yield component
        yield from walk([*component.get("components", ()), *filter(None, [component.get("accessory")])])


class Seen:
    def __init__(self, components):
        self.parts = list(walk(components))
        self.raw = "\n".join(part["content"] for part in self.parts if "content" in part)
        self.text = re.sub(r"\\(.)", r"\1", self.raw)
        self.buttons = {
            p["label"]: p["custom_id"]
            for p in self.parts
            if p["type"] == 2 and "custom_id" in p and not p.get("disabled")
        }
        self.links = {part["label"]: part["url"] for part in self.parts if part["type"] == 2 and "url" in part}
        self.options = {option["label"]: option["value"] for part in self.parts for option in part.get("options", ())}

    @property
    def heading(self):
        return re.search(r"^##+ (.*)", self.text, re.MULTILINE)[1]

    @property
    def number(self):
        return int(re.search(r"[Qq]uestion (\d+)", self.text)[1])

    @property
    def is_question(self):
        return "Probably" in self.buttons

    @property
    def is_prompt(self):
        return "Yes" in self.buttons

    def honest(self, secret, truth):
        """The label that someone thinking of `secret` would press."""
        return "Yes" if (self.heading in truth[secret] if self.is_question else self.heading == secret) else "No"
