/** Groups as SQL tables, in the SQL that H2 and PostgreSQL have in common. */
@NullMarked
package dev.espalier.sql;

import org.jspecify.annotations.NullMarked;
