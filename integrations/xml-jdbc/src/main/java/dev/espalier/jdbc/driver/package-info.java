/** The JDBC driver for {@code jdbc:espalier:} URLs. */
@NullMarked
package dev.espalier.jdbc.driver;

import org.jspecify.annotations.NullMarked;
