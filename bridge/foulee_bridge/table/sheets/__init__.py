"""Reading a sheet: from the raw data of a Foundry actor to the values that a game judges by."""
