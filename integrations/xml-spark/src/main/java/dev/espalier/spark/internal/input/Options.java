package dev.espalier.spark.internal.input;

import dev.espalier.EspalierException;
import dev.espalier.ReadLimits;
import dev.espalier.Setting;
import dev.espalier.Settings;
import dev.espalier.parse.View;
import dev.espalier.parse.report.Reject;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * The options of a read: the library's {@link Setting}s, Spark's own, and Hadoop's, which have a dot in their names.
 * Names ignore case, as Spark's do.
 */
public final class Options implements Serializable {
    private static final long serialVersionUID = 1L;
    static final List<Setting> OFFERED = Setting.in(
            Setting.Scope.SHAPE, Setting.Scope.READ, Setting.Scope.FRAME, Setting.Scope.FLATTEN, Setting.Scope.VIEW);
    private static final List<String> OWN = List.of("group", "firstOrdinal", "changed", "path", "paths");

    /** What Spark adds to the options of a table that CREATE TABLE makes. */
    private static final List<String> OF_A_CATALOG =
            List.of("owner", "comment", "provider", "location", "external", "collation");

    private final HashMap<String, String> own = new HashMap<>();
    private final HashMap<String, String> hadoopSettings = new HashMap<>();
    private Settings settings = Settings.NONE;

    /** @throws EspalierException if an option is unknown, since a misspelt one would change the result unnoticed */
    public Options(Map<String, String> given) {
        given.forEach(this::add);
    }

    private void add(String name, String value) {
        Optional<String> ownName = OWN.stream().filter(name::equalsIgnoreCase).findFirst();
        if (name.contains(".")) {
            hadoopSettings.put(name, value);
        } else if (ownName.isPresent()) {
            own.put(ownName.get(), value);
        } else if (OF_A_CATALOG.stream().noneMatch(name::equalsIgnoreCase)) {
            Setting setting = Setting.find(name.equalsIgnoreCase("columns") ? "column" : name)
                    .filter(OFFERED::contains)
                    .orElseThrow(() -> new EspalierException(
                            "There is no option \"" + name + "\". The options are " + OWN + " and " + OFFERED + "."));
            settings = settings.with(setting, setting.type().split(value));
        }
    }

    public Settings settings() {
        return settings;
    }

    ReadLimits readLimits() {
        return settings.applyTo(ReadLimits.DEFAULT);
    }

    public Optional<String> group() {
        return Optional.ofNullable(own.get("group"));
    }

    Map<String, String> hadoopSettings() {
        return hadoopSettings;
    }

    /** Returns what was passed to {@code load}: Spark puts one path in an option, and several in a JSON array. */
    public List<String> paths() {
        List<String> paths = new ArrayList<>();
        Optional.ofNullable(own.get("path")).ifPresent(paths::add);
        try {
            Collections.addAll(paths, JsonMapper.shared().readValue(own.getOrDefault("paths", "[]"), String[].class));
        } catch (JacksonException e) {
            throw wrong("paths", "a JSON array of paths");
        }
        return paths;
    }

    /** Returns the view that the options describe, if they do. */
    public Optional<View> view() {
        boolean rows = settings.text(Setting.ROW).isPresent();
        boolean columns = settings.text(Setting.COLUMN).isPresent();
        if (!rows && !columns) {
            return Optional.empty();
        }
        if (!rows
                || !columns
                || group().filter(group -> !group.equals(Reject.GROUP.name())).isPresent()) {
            throw new EspalierException("Set either the option group, or both of the options row and columns.");
        }
        return Optional.of(View.of(settings));
    }

    public int firstOrdinal() {
        String value = own.getOrDefault("firstOrdinal", "0").strip();
        if (!value.matches("\\d{1,10}") || Long.parseLong(value) > Integer.MAX_VALUE) {
            throw wrong("firstOrdinal", "a whole number from 0 to " + Integer.MAX_VALUE);
        }
        return Integer.parseInt(value);
    }

    /** Returns whether an append writes a file again that has changed since it was written, or else skips it. */
    public boolean addsChanged(String file) {
        return switch (own.getOrDefault("changed", "fail").strip().toLowerCase(Locale.ROOT)) {
            case "add" -> true;
            case "skip" -> false;
            case "fail" ->
                throw new EspalierException(file + " was written before, and may have changed since. Set the option"
                        + " changed to add, which keeps the rows of both versions, or to skip.");
            default -> throw wrong("changed", "one of fail, add, skip");
        };
    }

    private EspalierException wrong(String name, String wanted) {
        return new EspalierException("The option " + name + " needs " + wanted + ", found \"" + own.get(name) + "\"");
    }
}
