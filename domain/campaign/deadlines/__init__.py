"""Turn deadlines. infra/scheduler is what fires them."""
