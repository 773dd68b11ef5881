"""Duels brought to a stage through the API."""

from tests.rigs.tournaments import deal_rounds, play_round


async def new_duel(site, player, variant="tripeaks", **asked):
    """Its code, whether the player opened it or took a seat."""
    await site.stock(variant)
    answer = await player.api("POST", "duels", {"variant": variant, **asked})
    assert answer.status == 201, answer
    await deal_rounds(site, answer.body["tournament"])
    return answer.body["tournament"]


async def play_duel(player, code, *moves):
    """So many moves of the winning line in each round, and then they give it up."""
    for round, count in enumerate(moves, 1):
        await play_round(player, code, round, count, ["resign"])


async def settle(site):
    for _ in range(2):
        await site.services.settler.settle_due()


async def duel_between(site, one, other, first=(5, 5, 5), second=(0, 0, 0)):
    """Rated, and over. By default the first wins every round."""
    code = await new_duel(site, one)
    assert await new_duel(site, other) == code
    await play_duel(one, code, *first)
    await play_duel(other, code, *second)
    await settle(site)
    return code


async def rating_of(site, player, variant="tripeaks"):
    return (await site.api("GET", f"players/{player.id}")).body["ratings"].get(variant)
