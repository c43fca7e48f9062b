module game {
  requires dev.coyield;
}
