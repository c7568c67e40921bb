package dev.espalier.build.internal.compose.xpath;

/**
 * Why a path matches nothing, whatever the row.
 *
 * @param missing the local name of the element or attribute that is not there, or empty if no name is at fault
 * @param advice sentences that say what is there instead
 */
public record DeadEnd(String missing, String advice) {}
