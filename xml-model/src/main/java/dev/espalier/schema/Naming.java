package dev.espalier.schema;

/** How groups and columns are named. Names are always unique ignoring case, and at most 63 bytes long. */
public enum Naming {
    /** {@code cdt_trf_tx_inf}, with {@code _id}, {@code _parent_id} and {@code _order}. The default. */
    SNAKE_CASE,
    /** As Oracle Data Integrator: {@code COUNTRY}, with {@code COUNTRYPK}, the parent's name and {@code FK}, and {@code COUNTRYORDER}. */
    ORACLE
}
