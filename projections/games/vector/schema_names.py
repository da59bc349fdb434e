"""What the contract calls this game's types. A name that has been released never changes."""

from domain.games.vector import actions, settings, state, weapons
from projections.games.vector import legal
from projections.games.vector.view import SealedOrders

SCHEMA_NAMES: dict[type, str] = {
    actions.Accelerate: "VectorAccelerate",
    actions.Blueprint: "VectorBlueprint",
    actions.Charge: "VectorCharge",
    actions.Decelerate: "VectorDecelerate",
    actions.Mount: "VectorMount",
    actions.Overwatch: "VectorOverwatch",
    actions.Pivot: "VectorPivot",
    actions.Shoot: "VectorShoot",
    settings.HullClass: "VectorHullClass",
    weapons.WeaponClass: "VectorWeaponClass",
    state.Critical: "VectorCritical",
    state.Shields: "VectorShields",
    state.Ship: "VectorShip",
    state.Torpedo: "VectorTorpedo",
    state.Weapon: "VectorWeapon",
    legal.Course: "VectorCourse",
    legal.FireForm: "VectorFireForm",
    legal.FleetForm: "VectorFleetForm",
    legal.MoveForm: "VectorMoveForm",
    legal.Shot: "VectorShot",
    legal.TraitOffer: "VectorTraitOffer",
    legal.WeaponChoice: "VectorWeaponChoice",
    SealedOrders: "VectorSealedOrders",
}
