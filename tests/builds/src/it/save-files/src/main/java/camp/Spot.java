package camp;

record Spot(int x) {}
