/**
 * What databases and table folders share when documents are added to them again and again. A ledger tells which sources
 * are there already, and a {@link dev.espalier.ledger.LoadPlan} how the tables must change for the new ones.
 */
@NullMarked
package dev.espalier.ledger;

import org.jspecify.annotations.NullMarked;
