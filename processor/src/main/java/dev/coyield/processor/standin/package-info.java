/** Plans the declarations through which a machine names what only its owner may. */
@NullMarked
package dev.coyield.processor.standin;

import org.jspecify.annotations.NullMarked;
