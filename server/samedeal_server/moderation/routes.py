"""What can be done about a player or a tournament, and checking a day's results."""

from samedeal_server.admin.caller import Admin
from samedeal_server.api.responses import Routes
from samedeal_server.calendar.service import Calendar
from samedeal_server.moderation import messages
from samedeal_server.moderation.service.audit import Audit
from samedeal_server.moderation.service.moderation import Moderation
from samedeal_server.moderation.service.pace import Pace
from samedeal_server.moderation.service.scouts import Scouts
from samedeal_server.moderation.service.tournaments import TournamentRulings


def add_routes(
    routes: Routes[Admin],
    moderation: Moderation,
    audit: Audit,
    pace: Pace,
    scouts: Scouts,
    rulings: TournamentRulings,
    calendar: Calendar,
) -> None:
    @routes.add("GET", "players")
    async def find(admin: Admin) -> object:
        return {"players": await moderation.find(admin.query(messages.Search))}

    @routes.add("GET", "players/{id}")
    async def account(admin: Admin) -> messages.Account:
        return await moderation.account(admin.path["id"])

    @routes.add("PATCH", "players/{id}")
    async def change(admin: Admin) -> messages.Account:
        asked = await admin.body(messages.PlayerChange)
        if asked.banned and admin.path["id"] == admin.id:
            raise ValueError("Banning yourself would lock you out.")
        return await moderation.change(admin.path["id"], asked, admin.id)

    @routes.add("POST", "players/{id}/refund")
    async def refund(admin: Admin) -> object:
        return {"refunds": await moderation.refund(admin.path["id"], admin.id)}

    @routes.add("POST", "players/{id}/recovery-code")
    async def issue_code(admin: Admin) -> object:
        return {"code": await moderation.issue_recovery_code(admin.path["id"], admin.id)}

    @routes.add("DELETE", "players/{id}/recovery-code")
    async def withdraw_code(admin: Admin) -> None:
        await moderation.withdraw_recovery_code(admin.path["id"], admin.id)

    @routes.add("PATCH", "tournaments/{code}")
    async def rule(admin: Admin) -> None:
        ruling = await admin.body(messages.TournamentRuling)
        await rulings.apply(admin.path["code"], ruling, admin.id)

    @routes.add("GET", "days/{date}/audit")
    async def audit_day(admin: Admin) -> object:
        date = await calendar.date(admin.path["date"])
        games, mismatches = await admin.while_connected(audit.run(date))
        return {"games": games, "mismatches": [mismatch._asdict() for mismatch in mismatches]}

    @routes.add("GET", "days/{date}/flagged")
    async def flagged(admin: Admin) -> object:
        date = await calendar.date(admin.path["date"])
        return {"date": date, "flagged": await admin.while_connected(pace.flagged(date))}

    @routes.add("GET", "days/{date}/lucky")
    async def lucky(admin: Admin) -> object:
        date = await calendar.date(admin.path["date"])
        return {"date": date, "lucky": await admin.while_connected(scouts.flagged(date))}
