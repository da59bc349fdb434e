"""What the contract calls this game's types. A name that has been released never changes."""

from domain.games.lightyear import corrections, events, state, tables
from projections.games.lightyear import legal
from projections.games.lightyear.view import FactionView, Sectors, Sheet, Token

SCHEMA_NAMES: dict[type, str] = {
    corrections.Fittings: "LightyearFittings",
    corrections.RemoveShip: "LightyearRemoveShip",
    corrections.SetCell: "LightyearSetCell",
    corrections.SetPlanet: "LightyearSetPlanet",
    corrections.SetPoints: "LightyearSetPoints",
    corrections.SetShip: "LightyearSetShip",
    corrections.SetTechnology: "LightyearSetTechnology",
    corrections.SetTurn: "LightyearSetTurn",
    corrections.Stock: "LightyearStock",
    events.Place: "LightyearPlace",
    events.Sighting: "LightyearSighting",
    state.Contact: "LightyearContact",
    state.Goods: "LightyearGoods",
    state.Levels: "LightyearLevels",
    state.Planet: "LightyearPlanet",
    state.Technologies: "LightyearTechnologies",
    tables.Ratings: "LightyearRatings",
    legal.HomeForm: "LightyearHomeForm",
    legal.HomeSite: "LightyearHomeSite",
    legal.RepairForm: "LightyearRepairForm",
    legal.TransferForm: "LightyearTransferForm",
    legal.UpgradeForm: "LightyearUpgradeForm",
    FactionView: "LightyearFactionView",
    Sectors: "LightyearSectors",
    Sheet: "LightyearSheet",
    Token: "LightyearToken",
}
