"""The planetary ledger: its balances, and the entries behind them."""
