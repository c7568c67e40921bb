package dev.espalier.store;

import static java.util.Objects.requireNonNull;

import dev.espalier.EspalierException;
import dev.espalier.FolderLock;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.internal.text.Messages;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaBuilder;
import dev.espalier.schema.SchemaChange;
import dev.espalier.schema.SchemaUpdate;
import dev.espalier.store.Catalog.Item;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Named schemas in a directory, which any number of threads and processes may share. Changes wait for each other and
 * take effect whole or not at all; reading never waits and needs no permission to write. Names are compared ignoring
 * case, and one that is unknown throws a {@link SchemaException}.
 *
 * <pre>{@code
 * SchemaStore store = SchemaStore.at(Path.of("schemas"));
 * store.create("orders", "sales", "Orders from the shop", HierarchicalSchema.fromXsd(xsd).build());
 * store.attach("orders", "nightly-load");
 * HierarchicalSchema schema = store.load("orders");
 * }</pre>
 */
public final class SchemaStore {
    private static final String LOCK = "espalier-store.lock";

    private final Path directory;

    private SchemaStore(Path directory) {
        this.directory = directory;
    }

    /** Returns the store in a directory, which is made when the first schema is added. */
    public static SchemaStore at(Path directory) {
        return new SchemaStore(requireNonNull(directory, "directory"));
    }

    /** Returns all entries, by folder and then by name. */
    public List<StoreEntry> list() {
        return Catalog.of(directory).items().stream()
                .map(Item::entry)
                .sorted(Comparator.comparing(StoreEntry::folder, String.CASE_INSENSITIVE_ORDER))
                .toList();
    }

    /** Returns the entry with this name. */
    public StoreEntry entry(String name) {
        return Catalog.of(directory).get(name).entry();
    }

    /** Returns the entry with this name, if there is one. */
    public Optional<StoreEntry> findEntry(String name) {
        return Catalog.of(directory).find(name).map(Item::entry);
    }

    /** Returns the schema with this name. */
    public HierarchicalSchema load(String name) {
        while (true) {
            Catalog catalog = Catalog.of(directory);
            UUID id = catalog.get(name).id();
            try {
                return HierarchicalSchema.load(catalog.fileOf(id));
            } catch (EspalierException e) {
                // Another process may have replaced the schema since the catalog was read.
                if (Catalog.of(directory).get(name).id().equals(id)) {
                    throw e;
                }
            }
        }
    }

    /**
     * Writes the original sources of a schema below a folder, byte for byte, and returns the files.
     *
     * @throws SchemaException if the schema holds none, or if a file is already there with other content
     */
    public List<Path> download(String name, Path folder) {
        List<Source> sources = load(name).sourceFiles();
        if (sources.isEmpty()) {
            throw new SchemaException("The schema " + Messages.quote(name)
                    + " holds no source files: it was defined in code, or made without keepSamples().");
        }
        return Downloads.write(sources, folder);
    }

    /**
     * Adds a schema. The folder and the description may be empty.
     *
     * @throws SchemaException if the name is taken, is blank or has control characters
     */
    public StoreEntry create(String name, String folder, String description, HierarchicalSchema schema) {
        StoreEntry entry = new StoreEntry(
                checkName(name, "schema"),
                checkFolder(folder),
                requireNonNull(description, "description"),
                schema.sourceKind(),
                schema.root().getLocalPart(),
                1,
                List.of());
        return FolderLock.holding(directory, LOCK, () -> {
            Catalog catalog = Catalog.of(directory);
            catalog.find(name).ifPresent(taken -> {
                throw new SchemaException("The store " + directory + " already has a schema "
                        + Messages.quote(taken.entry().name()) + ". Choose another name, or edit or update that one.");
            });
            return define(catalog, entry, schema);
        });
    }

    /**
     * Replaces a schema's definition with what a function makes of it, while other changes wait. To choose another
     * root: {@code store.edit(name, schema -> schema.toBuilder().root("Invoice").build())}. The function must not
     * change this store.
     *
     * @throws SchemaException if the schema is attached; the message names its transformations
     */
    public StoreEntry edit(String name, UnaryOperator<HierarchicalSchema> editor) {
        return change(name, catalog -> {
            Item item = detached(catalog.get(name), "edited");
            HierarchicalSchema schema = editor.apply(HierarchicalSchema.load(catalog.fileOf(item.id())));
            return define(catalog, item.entry().revisedTo(schema), schema);
        });
    }

    /** Changes the folder and the description, which no transformation depends on. Null leaves one as it is. */
    public StoreEntry describe(String name, @Nullable String folder, @Nullable String description) {
        return relabel(
                name,
                entry -> entry.describedAs(
                        checkFolder(Objects.requireNonNullElse(folder, entry.folder())),
                        Objects.requireNonNullElse(description, entry.description())));
    }

    /**
     * Updates a schema as {@link HierarchicalSchema#update} does, and stores the result.
     *
     * @throws SchemaException if the schema is attached and the update would break its transformations
     */
    public SchemaUpdate update(String name, SchemaBuilder source) {
        return change(name, catalog -> {
            Item item = catalog.get(name);
            SchemaUpdate update =
                    HierarchicalSchema.load(catalog.fileOf(item.id())).update(source);
            if (update.isBreaking()) {
                detached(item, "updated with these breaking changes:\n" + breakingChanges(update));
            }
            define(catalog, item.entry().revisedTo(update.schema()), update.schema());
            return update;
        });
    }

    private static String breakingChanges(SchemaUpdate update) {
        return update.changes().stream()
                .filter(SchemaChange::breaking)
                .map(change -> "  " + change.description() + " (" + change.path() + ")")
                .collect(Collectors.joining("\n"));
    }

    /**
     * Removes a schema.
     *
     * @throws SchemaException if it is attached; the message names its transformations
     */
    public void delete(String name) {
        change(name, catalog -> {
            Item item = detached(catalog.get(name), "deleted");
            catalog.remove(name);
            catalog.save();
            discard(catalog.fileOf(item.id()));
            return item;
        });
    }

    /** Notes that a transformation uses a schema, which protects the schema. Doing so again changes nothing. */
    public StoreEntry attach(String name, String transformation) {
        checkName(transformation, "transformation");
        return relabel(
                name,
                entry -> entry.attachedTo(Stream.concat(entry.transformations().stream(), Stream.of(transformation))
                        .toList()));
    }

    /**
     * Notes that a transformation no longer uses a schema.
     *
     * @throws SchemaException if it did not
     */
    public StoreEntry detach(String name, String transformation) {
        return relabel(name, entry -> {
            List<String> rest = new ArrayList<>(entry.transformations());
            if (!rest.remove(transformation)) {
                throw new SchemaException("The schema " + Messages.quote(name) + " is not attached to "
                        + Messages.quote(transformation) + "." + Messages.suggest(transformation, rest));
            }
            return entry.attachedTo(rest);
        });
    }

    private <T> T change(String name, Function<Catalog, T> change) {
        entry(name); // A mistyped directory must not become a store.
        return FolderLock.holding(directory, LOCK, () -> change.apply(Catalog.of(directory)));
    }

    private StoreEntry relabel(String name, UnaryOperator<StoreEntry> change) {
        return change(name, catalog -> {
            Item item = catalog.get(name);
            StoreEntry entry = change.apply(item.entry());
            catalog.put(new Item(entry, item.id()));
            catalog.save();
            return entry;
        });
    }

    private static StoreEntry define(Catalog catalog, StoreEntry entry, HierarchicalSchema schema) {
        Optional<Item> replaced = catalog.find(entry.name());
        Item item = new Item(entry, UUID.randomUUID());
        schema.save(catalog.fileOf(item.id()));
        catalog.put(item);
        catalog.save();
        replaced.ifPresent(old -> discard(catalog.fileOf(old.id())));
        return entry;
    }

    private static void discard(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            // The change has taken effect, so it must not be reported as failed.
            System.getLogger(SchemaStore.class.getName())
                    .log(System.Logger.Level.WARNING, "Cannot delete the unused file " + file, e);
        }
    }

    private static Item detached(Item item, String refused) {
        List<String> users = item.entry().transformations();
        if (!users.isEmpty()) {
            throw new SchemaException(
                    "The schema " + Messages.quote(item.entry().name()) + " is attached to " + String.join(", ", users)
                            + ". Until it is detached, it cannot be " + refused + ".");
        }
        return item;
    }

    private static String checkName(String name, String of) {
        if (name.isBlank() || !name.equals(name.strip()) || name.chars().anyMatch(Character::isISOControl)) {
            throw new SchemaException(Messages.quote(name) + " is no valid name for a " + of
                    + ". Use text without control characters or white space around it.");
        }
        return name;
    }

    private static String checkFolder(String folder) {
        return folder.isEmpty() ? folder : checkName(folder, "folder");
    }
}
