package dev.espalier;

import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.charset.IllegalCharsetNameException;
import java.nio.charset.UnsupportedCharsetException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Values for {@link Setting}s, as text from a command line or a configuration file. The builders of schemas,
 * flatteners and documents each take those that apply to them, and leave the rest. Immutable.
 *
 * <pre>{@code
 * Settings settings = Settings.of(Map.of("exclude", "/orders/order/note", "badValues", "reject"));
 * Flattener.builder(HierarchicalSchema.fromFile(xsd).settings(settings).build()).settings(settings).build();
 * }</pre>
 */
public final class Settings implements Serializable {
    /** No values, so that every default applies. */
    public static final Settings NONE = new Settings(new EnumMap<>(Setting.class));

    private static final long serialVersionUID = 1L;

    private final EnumMap<Setting, List<String>> values;

    private Settings(EnumMap<Setting, List<String>> values) {
        this.values = values;
    }

    /**
     * Reads settings by their names, in any of the spellings that {@link Setting#find} takes.
     *
     * @throws EspalierException if a name is unknown or a value does not fit
     */
    public static Settings of(Map<String, String> texts) {
        Settings settings = NONE;
        for (Map.Entry<String, String> text : texts.entrySet()) {
            Setting setting = Setting.find(text.getKey())
                    .orElseThrow(() -> new EspalierException("There is no setting \"" + text.getKey() + "\"."));
            settings = settings.with(setting, setting.type().split(text.getValue()));
        }
        return settings;
    }

    /**
     * Returns these settings with other values for one.
     *
     * @throws EspalierException if a value does not fit
     */
    public Settings with(Setting setting, List<String> given) {
        EnumMap<Setting, List<String>> more = new EnumMap<>(values);
        try {
            more.put(setting, given.stream().map(setting.type()::check).toList());
        } catch (IllegalArgumentException e) {
            throw new EspalierException(null, "The setting " + setting + " " + e.getMessage(), e);
        }
        return new Settings(more);
    }

    /** Returns all the values of a setting. */
    public List<String> all(Setting setting) {
        return values.getOrDefault(setting, List.of());
    }

    /** Returns the value, if one is given. */
    public Optional<String> text(Setting setting) {
        return all(setting).stream().reduce((earlier, last) -> last);
    }

    /** Returns the value of a setting that is a number. */
    public int number(Setting setting, int unlessGiven) {
        return text(setting).map(Integer::valueOf).orElse(unlessGiven);
    }

    /** Returns the value of a setting that is true or false. */
    public boolean flag(Setting setting, boolean unlessGiven) {
        return text(setting).map(Boolean::valueOf).orElse(unlessGiven);
    }

    /** Returns the constant that a setting chooses, such as {@code PER_PATH} for {@code per-path}. */
    public <E extends Enum<E>> E choice(Setting setting, E unlessGiven) {
        return text(setting)
                .map(name -> constant(unlessGiven.getDeclaringClass(), name))
                .orElse(unlessGiven);
    }

    private static <E extends Enum<E>> E constant(Class<E> type, String name) {
        return Enum.valueOf(type, name.strip().toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    /** Returns values of the form {@code KEY=VALUE}, in order. Only a path can hold an equals sign of its own. */
    public Map<String, String> pairs(Setting setting) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (String pair : all(setting)) {
            int sign = setting.type().label().startsWith("PATH=") ? pair.lastIndexOf('=') : pair.indexOf('=');
            pairs.put(pair.substring(0, sign).strip(), pair.substring(sign + 1).strip());
        }
        return pairs;
    }

    Optional<Charset> charset(Setting setting) {
        try {
            return text(setting).map(Charset::forName);
        } catch (UnsupportedCharsetException | IllegalCharsetNameException e) {
            throw new EspalierException(null, "There is no encoding " + e.getMessage() + setting.hint(), e);
        }
    }

    /** Returns some read limits with those that are given here. */
    public ReadLimits applyTo(ReadLimits limits) {
        return new ReadLimits(
                number(Setting.MAX_NESTING, limits.maxNesting()),
                number(Setting.MAX_VALUE_SIZE, limits.maxValueSize()),
                number(Setting.MAX_ATTRIBUTES, limits.maxAttributes()),
                number(Setting.MAX_NAMES, limits.maxNames()),
                number(Setting.MAX_DIGITS, limits.maxDigits()),
                number(Setting.MAX_AMPLIFICATION, limits.maxAmplification()));
    }

    /**
     * Returns some output options with those that are given here.
     *
     * @throws EspalierException if no document can be written with them
     */
    public OutputOptions applyTo(OutputOptions options) {
        try {
            return options.withEncoding(charset(Setting.ENCODING).orElse(options.encoding()))
                    .withDeclaration(flag(Setting.DECLARATION, options.declaration()))
                    .withIndent(number(Setting.INDENT, options.indent()))
                    .withIllegalCharacters(choice(Setting.ILLEGAL_CHARACTERS, options.illegalCharacters()))
                    .withHead(head().orElse(options.head()));
        } catch (IllegalArgumentException e) {
            throw new EspalierException(null, String.valueOf(e.getMessage()), e);
        }
    }

    private DocumentHead head() {
        DocumentHead head = new DocumentHead(
                text(Setting.XML_VERSION).orElse(null),
                text(Setting.STANDALONE).map("yes"::equalsIgnoreCase).orElse(null),
                text(Setting.LINE_END)
                        .map(name -> constant(DocumentHead.LineEnd.class, name))
                        .orElse(null),
                List.of(),
                pairs(Setting.PREFIX),
                Map.of());
        for (String instruction : all(Setting.INSTRUCTION)) {
            String[] parts =
                    instruction.strip().replaceFirst("(?s)^<\\?(.*)\\?>$", "$1").split("\\s+", 2);
            head = head.withInstruction(parts[0], parts.length > 1 ? parts[1] : "");
        }
        for (String pairs : all(Setting.SCHEMA_LOCATION)) {
            String[] words = pairs.strip().split("\\s+", -1);
            if (words.length == 1) {
                head = head.withSchemaLocation("", words[0]);
            } else if (words.length % 2 == 1) {
                throw new IllegalArgumentException(
                        "Give one location, or a namespace before each" + Setting.SCHEMA_LOCATION.hint());
            }
            for (int i = 1; i < words.length; i += 2) {
                head = head.withSchemaLocation(words[i - 1], words[i]);
            }
        }
        if (text(Setting.DOCTYPE).isPresent()) {
            return head.withDoctype(
                    text(Setting.DOCTYPE_PUBLIC).orElse(""),
                    text(Setting.DOCTYPE).get());
        }
        if (text(Setting.DOCTYPE_PUBLIC).isPresent()) {
            throw new IllegalArgumentException(
                    "A public identifier needs the DTD's location too" + Setting.DOCTYPE.hint());
        }
        return head;
    }

    /** Returns whether bad files are set aside or ignored, so that a schema must be inferred without them. */
    public boolean skipsBadFiles() {
        return !text(Setting.BAD_FILES).orElse("fail").equalsIgnoreCase("fail");
    }

    /** Returns the folder for temporary files. */
    public Path temporaryFolder() {
        return text(Setting.TEMP).map(Path::of).orElseGet(ScratchSpace::defaultFolder);
    }

    /**
     * Refuses the settings for shaping that a view would pass over.
     *
     * @throws SchemaException if one is given
     */
    public void requireFitForView(boolean hasSchema) {
        for (Setting setting : Setting.in(Setting.Scope.SHAPE)) {
            String advice = switch (setting) {
                case SCHEMA, ROOT, TABLE_PREFIX -> "";
                case LAYOUT, NAMING, RENAME, REPEATING -> "A view has one table, whose columns it names itself.";
                case TYPE -> hasSchema ? "" : "Give a schema, or give the column a type" + Setting.AS.hint() + ".";
                default ->
                    hasSchema
                            ? ""
                            : "It shapes a schema, and a view infers none. Give one" + Setting.SCHEMA.hint() + ".";
            };
            if (!advice.isEmpty() && !all(setting).isEmpty()) {
                throw new SchemaException(
                        "A setting would have no effect on this view" + setting.hint() + ". " + advice);
            }
        }
    }
}
