"""How much the Klondike player likes each thing that taste.py looks for."""

# For a relaxed game, a draw of three, and one pass. Fitted to simulated games, by policy gradient,
# for wins and points, and a little for few steps and draws.
_WEIGHTS = {
    "turn_at_once": (592, 588, 517),  # each turner that can move
    "turn_second": (382, 503, 291),  # each that can after one more step
    "turn_third": (206, 307, 125),  # none can, but one can after two
    "dead_talon": (-183, -532, -537),  # no card in reach can be played
    "reach_fits": (38, 127, 459),
    "reach_due": (16, 140, 430),
    "later_fits": (38, 291, 238),
    "later_due": (16, 272, 165),
    "later_safe": (142, 105, -57),
    "fits_next": (92, 242, 763),
    "due_next": (209, 358, 288),
    "table_due": (204, 221, 423),
    "buried_due": (-118, -187, -222),
    "unseen_fits": (126, 97, 133),
    "unseen_due": (-289, -330, -86),
    "draw": (0, 0, -632),  # with one pass; otherwise the player looks through the stock first
    "turn": (269, 362, 267),
    "turn_depth": (512, 563, 400),  # each face-down card in that column
    "empty": (-234, -138, -332),  # emptying a column
    "take_back": (-114, -156, 60),  # from a foundation, to build on at once
    "take": (-190, -224, 442),
    "take_draws": (-48, -43, 0),
    "take_last": (-33, 250, -111),  # the talon's last card
    "take_passing": (0, 71, 442),  # a card that a fresh pass would not reach
    "take_loses": (0, -230, 0),  # each playable card that a fresh pass no longer reaches
    "build_rank": (19, 43, 16),
    "build_spare": (144, 123, 208),  # there is still room for its twin
    "blocks_unseen": (-287, -294, 363),  # there is not, and the twin is unseen
    "blocks_talon": (237, 10, 120),
    "covers_turner": (-224, -173, 258),
    "child_unseen": (-382, -431, -135),  # a child is a card that can be built on it
    "child_turner": (781, 738, 426),
    "grandchild_turner": (383, 461, -166),
    "found_lead": (-12, -57, -61),  # each rank above the lowest foundation
    "found_needed": (-809, 44, 454),  # each child that is a turner
    "found_unneeded": (426, 182, 165),  # both children are built or home
    "found_before_turner": (519, 514, 310),
    "found_turner": (478, 311, 415),
    "found_talon": (344, 383, 175),
    "found_safe": (454, 206, 0),
}
WEIGHTS = {
    draws: {name: row[index] for name, row in _WEIGHTS.items()}
    for index, draws in enumerate([(1, True), (3, True), (1, False)])
}
"""By draw size and redeals."""
