module library {
  requires transitive dev.coyield;

  exports library;
}
