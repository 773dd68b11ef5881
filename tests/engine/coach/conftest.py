import pytest

from samedeal_engine import VARIANTS
from samedeal_engine.variant import PlayOuts


@pytest.fixture
def few_play_outs(monkeypatch):
    """A hasty expert, hint and review, for the rules that hold at any budget."""
    for variant in VARIANTS.values():
        monkeypatch.setitem(vars(variant), "play_outs", PlayOuts(expert=768, hint=192, review=19))
