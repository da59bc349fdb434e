"""The game in sentences: what a player could do, what has happened, and who is ahead."""

from collections.abc import Iterator

from msgspec import Struct

from contraband import model as m
from contraband.picture import least_claim
from contraband.view import View
from starledger import sdk
from starledger.sdk import forms


def offers(seen: View, who: sdk.Names) -> Iterator[sdk.Offer]:
    if seen.viewer == sdk.REFEREE:
        return
    yield sdk.Offer("inspect", "The last claim", m.Inspect(), thing="claim")
    for grade in m.GRADES:
        claim = least_claim(seen, grade)
        yield sdk.Offer(f"claim-{grade}", "Your claim", claim, thing=f"grade:{grade}")
    yield sdk.Offer(
        "claim",
        "Your claim",
        m.Claim(min(least_claim(seen, m.TOP).count, seen.crates), m.TOP),
        label="Claim more",
        effect="Name any number of crates, and their grade.",
        fields={
            "count": forms.whole_number("Count", 1, seen.crates),
            "grade": forms.whole_number("Grade", m.GRADES[0], m.TOP),
        },
    )


def describe(seen: View, action: m.Action, who: sdk.Names) -> sdk.Description:
    doubted = f"{seen.claim.count} of grade {seen.claim.grade}" if seen.claim else "the claim"
    opens = f"Every hold is opened. Whoever was wrong about {doubted} pays the gap, or at least 1."
    match action:
        case m.Claim(count, grade):
            effect = f"You say that all the holds have so many, counting each {m.WILD} too."
            return sdk.Description(f"Claim {count} of grade {grade}", effect, "claims")
        case m.Inspect():
            return sdk.Description("Inspect", opens, "inspections")
        case sdk.Pass():
            does = "inspects the last claim" if seen.claim else "makes the lowest claim"
            warning = sdk.Caution("pass_moves", f"Passing {does}.")
            return sdk.Description("Pass", f"It {does}.", "how-to-play", warnings=[warning])
        case sdk.Resign():
            return sdk.Description("Resign", "You leave the port for good.", "the-end")


def tell(event: Struct, scene: sdk.Scene[View]) -> sdk.Told:
    match event:
        case m.Docked():
            for seat in set(scene.after.gone) - set(scene.before.gone):
                return f"{scene(seat)} resigns, and the round ends with no fine."
        case m.Loaded(seat):
            grades = ", ".join(map(str, scene.use_last("cargo")))
            return sdk.Line(f"{scene(seat)} loads {grades}.", minor=True)
        case m.Claimed(seat, count, grade):
            return f"{scene(seat)} claims {scene.thing('claim', f'{count} of grade {grade}')}."
        case m.Inspected(seat, claim, _, found):
            (fine,) = (each for each in scene.later if isinstance(each, sdk.Posted))
            loser = seat if fine.source == m.purse(seat) else claim.seat
            return (
                f"{scene(seat)} inspects {scene.of(claim.seat)} claim of {claim.count}, and finds "
                f"{found} of grade {claim.grade} or wild. {scene(loser)} pays {fine.amount}."
            )
    return None


CHAPTERS: dict[type, str] = {
    m.Docked: "how-to-play",
    m.Loaded: "how-to-play",
    m.Claimed: "claims",
    m.Inspected: "inspections",
    sdk.GameEnded: "the-end",
}


def standings(seen: View) -> Iterator[sdk.Standing]:
    for each in seen.captains:
        yield sdk.Standing(each.seat, [sdk.Measure("Credits", each.credits)])
    for seat in seen.gone:
        yield sdk.Standing(seat, [], out=True)


def ending(seen: View, who: sdk.Names) -> str:
    winners = seen.outcome.winners if seen.outcome else ()
    most = max(each.credits for each in seen.captains)
    broke = "".join(f"{who(each.seat)} is broke. " for each in seen.captains if not each.credits)
    return f"{broke}The most credits in port, {most}, are held by {who.all(winners)}."
