plugins {
  java
}

repositories {
  mavenLocal()
}

dependencies {
  implementation("dev.coyield:coyield-runtime:@project.version@")
  annotationProcessor("dev.coyield:coyield-processor:@project.version@")
  testAnnotationProcessor("dev.coyield:coyield-processor:@project.version@")
}
