"""Which questions a firm answer settles, read off the facts themselves."""

import numpy as np

from engine.arrays import Bytes, Ints, Sparse

FIRM, POSSIBLE = 0.8, 0.3
CLEAR, PLENTY = 0.55, 60
MOST_PREMISES = 4096
_BATCH = 32


def settled_by(yeses: Sparse) -> tuple[Ints, Bytes]:
    """`Model.premises` and `Model.settles`, for the commonest questions."""
    characters, questions = yeses.shape
    firm, possible = ((yeses >= level).astype(np.float32) for level in (FIRM, POSSIBLE))
    firms, possibles = (np.bincount(cells.indices, minlength=questions) for cells in (firm, possible))
    # A question on which people mostly split has no firm answer, and is settled by none,
    # unless plenty of characters are firm on it all the same.
    clear = firms >= np.clip(CLEAR * possibles, 1, PLENTY)
    common = np.argsort(-firms * clear, kind="stable")[: min(MOST_PREMISES, int((clear & (firms >= 2)).sum()))]
    settles = np.zeros((len(common), 2, (questions + 7) // 8), np.uint8)
    crisp = firm.nnz == possible.nnz
    firm_by_question = firm.T.tocsr()
    possible_by_question = firm_by_question if crisp else possible.T.tocsr()
    for start in range(0, len(common), _BATCH):
        batch = common[start : start + _BATCH]
        sides = [(a, b) for a in (firm_by_question, possible_by_question) for b in (firm, possible)]
        overlaps = [(a[batch] @ b).toarray() for a, b in sides[: 1 if crisp else 4]]
        firm_firm, firm_possible, possible_firm, possible_possible = overlaps * (4 if crisp else 1)
        yes_means_no = firm_firm == 0
        yes_means_yes = firm_possible == firms[batch, None]
        no_means_no = possible_firm == firms
        no_means_yes = possibles - possible_possible == characters - possibles[batch, None]
        both = np.stack([no_means_no | no_means_yes, yes_means_no | yes_means_yes], axis=1)
        settles[start : start + _BATCH] = np.packbits(both & clear, axis=-1)
    premises = np.full(questions, -1, np.int32)
    premises[common] = np.arange(len(common))
    return premises, settles
