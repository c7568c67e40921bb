/** Finds each row's parent: Jaxen evaluates XPath over the tree, and key predicates become hash indexes. */
@NullMarked
package dev.espalier.build.internal.compose.xpath;

import org.jspecify.annotations.NullMarked;
