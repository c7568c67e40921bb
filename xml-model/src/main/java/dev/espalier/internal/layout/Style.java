package dev.espalier.internal.layout;

/**
 * The switches of the layout.
 *
 * @param fold whether a complex child that occurs once becomes columns of its parent
 * @param share whether all uses of a type have one group
 * @param oracleNames whether names are those of Oracle Data Integrator rather than snake_case
 */
public record Style(boolean fold, boolean share, boolean oracleNames) {}
