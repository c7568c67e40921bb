package dev.espalier.ledger;

import dev.espalier.Setting;
import dev.espalier.Settings;
import org.jspecify.annotations.Nullable;

/**
 * How sources are added to tables that may be there already.
 *
 * @param changedSources what to do with a source that was loaded with other content
 * @param evolution how far the tables may change, or null for the default of the kind of schema
 * @param schemaCoversSources whether the schema was made from the very sources, which spares a first load from reading
 *     them for anything that it lacks
 */
public record LoadOptions(OnChange changedSources, @Nullable Evolution evolution, boolean schemaCoversSources) {
    /** Refuses changed sources, and evolves as the kind of schema suggests. */
    public static final LoadOptions DEFAULT = new LoadOptions(OnChange.FAIL, null, false);

    /** Returns these options with another policy for changed sources. */
    public LoadOptions withChangedSources(OnChange policy) {
        return new LoadOptions(policy, evolution, schemaCoversSources);
    }

    /** Returns these options with another limit on how tables change. */
    public LoadOptions withEvolution(Evolution policy) {
        return new LoadOptions(changedSources, policy, schemaCoversSources);
    }

    /** Returns these options for a schema that was, or was not, made from the very sources. */
    public LoadOptions withSchemaCoveringSources(boolean covers) {
        return new LoadOptions(changedSources, evolution, covers);
    }

    /** Returns these options with the settings {@code changed} and {@code evolve}, where they are given. */
    public LoadOptions with(Settings settings) {
        return new LoadOptions(
                settings.choice(Setting.CHANGED, changedSources),
                settings.text(Setting.EVOLVE).isPresent() ? settings.choice(Setting.EVOLVE, Evolution.ALL) : evolution,
                schemaCoversSources);
    }
}
