"""Proved dice: the verifiable random function, and the proofs that a viewer gets."""
