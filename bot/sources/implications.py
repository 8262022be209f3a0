"""Working out everything that a row's marks entail."""

from collections.abc import Mapping

from bot.sources.pack_format import NO, SPLIT, YES, Marks


def entail(stated: Marks, implies: Mapping[str, Marks]) -> tuple[Marks, list[str]]:
    """All marks that follow from `stated`, and the contradictions met on the way."""
    marks, contradictions = dict(stated), []
    pending = [trait for trait, value in stated.items() if value]
    while pending:
        cause = pending.pop()
        for trait, implied in implies.get(cause, {}).items():
            value, held = min(implied, marks[cause]), marks.get(trait)
            if value == held or (marks[cause] != YES and value == NO):
                continue
            if held is None or (held == SPLIT and trait not in stated):
                marks[trait] = value
                pending.append(trait)
            elif SPLIT not in (value, held):
                contradictions.append(
                    f"'{cause}' implies '{'' if value else '-'}{trait}', but the row has the opposite"
                )
    return marks, contradictions
