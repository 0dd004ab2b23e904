"""One widget per module. Tables, desks and boards play a part of a game; the rest only draw."""
