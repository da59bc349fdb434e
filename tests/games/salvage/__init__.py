"""The smallest game that uses every part of the engine. docs/add-a-game.md walks through it."""
