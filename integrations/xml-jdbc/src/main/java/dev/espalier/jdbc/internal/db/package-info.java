/** What differs between databases: types, locks, and the fastest way in. */
@NullMarked
package dev.espalier.jdbc.internal.db;

import org.jspecify.annotations.NullMarked;
