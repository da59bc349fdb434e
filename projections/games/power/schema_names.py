"""What the contract calls this game's types. A name that has been released never changes."""

from domain.games.power import actions, designs, energy, events, state
from projections.games.power import legal
from projections.games.power.view import CommanderView, Tracker

SCHEMA_NAMES: dict[type, str] = {
    actions.Energy: "PowerEnergy",
    actions.Placing: "PowerPlacing",
    actions.SetStandingOrder: "PowerSetStandingOrder",
    actions.Shift: "PowerShift",
    actions.ShipShift: "PowerShipShift",
    designs.Design: "PowerDesign",
    designs.Figures: "PowerFigures",
    events.Shifted: "PowerShifted",
    actions.Target: "PowerTarget",
    energy.Performance: "PowerPerformance",
    state.Loss: "PowerLoss",
    state.Ship: "PowerShip",
    state.StandingOrder: "PowerStandingOrder",
    legal.ActivateForm: "PowerActivateForm",
    legal.DeployForm: "PowerDeployForm",
    legal.LossForm: "PowerLossForm",
    legal.Plan: "PowerPlan",
    legal.ShiftChoice: "PowerShiftChoice",
    legal.StandingOrderForm: "PowerStandingOrderForm",
    CommanderView: "PowerCommanderView",
    Tracker: "PowerTracker",
}
