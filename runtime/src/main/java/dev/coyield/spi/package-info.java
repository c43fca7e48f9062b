/** What generated code builds on. It is not for users, but it stays binary compatible. */
@NullMarked
package dev.coyield.spi;

import org.jspecify.annotations.NullMarked;
