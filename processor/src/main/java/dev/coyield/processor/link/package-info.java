/** Joins the compiled machines to their owners, so that the ordinary call returns the machine. */
@NullMarked
package dev.coyield.processor.link;

import org.jspecify.annotations.NullMarked;
