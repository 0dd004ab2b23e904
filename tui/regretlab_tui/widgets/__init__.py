"""One widget per module. Each draws a frozen value that its screen hands it."""
