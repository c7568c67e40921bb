package dev.espalier.store;

import dev.espalier.AtomicFile;
import dev.espalier.EspalierException;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.internal.stored.Stored;
import dev.espalier.internal.stored.StoredFormat;
import dev.espalier.internal.stored.Vocabulary;
import dev.espalier.internal.text.Messages;
import dev.espalier.schema.SourceKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;

/**
 * The index of a store. Schema files never change once written, so replacing the index is the one step by which any
 * change takes effect, whole or not at all. Names are kept only here, so no file system limits them.
 */
final class Catalog {
    /** An entry, and the identifier in the name of its schema's file. */
    record Item(StoreEntry entry, UUID id) {}

    private static final StoredFormat FORMAT = new StoredFormat("espalier-store", 1, "store catalog");
    private static final Vocabulary<SourceKind> KINDS = new Vocabulary<>(SourceKind.values(), SourceKind::label);

    private final Path directory;
    private final Map<String, Item> items = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private Catalog(Path directory) {
        this.directory = directory;
    }

    /** Reads the catalog of a directory; it is empty if there is none yet. */
    static Catalog of(Path directory) {
        Catalog catalog = new Catalog(directory);
        if (Files.isRegularFile(directory)) {
            throw new EspalierException("Cannot use " + directory + " as a store: it is a file, not a folder");
        }
        if (!Files.notExists(catalog.file())) {
            FORMAT.read(Source.of(catalog.file()), file -> file.list("schemas", Catalog::item))
                    .forEach(catalog::put);
        }
        return catalog;
    }

    private static Item item(Stored item) {
        StoreEntry entry = new StoreEntry(
                item.get("name").text(),
                item.text("folder"),
                item.text("description"),
                item.get("kind").word(KINDS),
                item.get("root").text(),
                item.get("revision").integer(),
                item.list("transformations", Stored::text));
        return new Item(entry, UUID.fromString(item.get("id").text()));
    }

    void save() {
        AtomicFile.write(
                file(),
                stream -> FORMAT.write(
                        stream,
                        out -> out.objects("schemas", items.values(), item -> {
                            StoreEntry entry = item.entry();
                            out.text("name", entry.name())
                                    .textIfAny("folder", entry.folder())
                                    .textIfAny("description", entry.description())
                                    .text("kind", KINDS.of(entry.sourceKind()))
                                    .text("root", entry.root())
                                    .number("revision", entry.revision())
                                    .texts("transformations", entry.transformations())
                                    .text("id", item.id().toString());
                        })));
    }

    private Path file() {
        return directory.resolve("espalier-store.json");
    }

    Path fileOf(UUID id) {
        return directory.resolve("schema-" + id + ".json");
    }

    Collection<Item> items() {
        return items.values();
    }

    Optional<Item> find(String name) {
        return Optional.ofNullable(items.get(name));
    }

    Item get(String name) {
        return find(name)
                .orElseThrow(() -> new SchemaException("The store " + directory + " has no schema "
                        + Messages.quote(name) + "." + Messages.suggest(name, items.keySet())));
    }

    void put(Item item) {
        items.put(item.entry().name(), item);
    }

    void remove(String name) {
        items.remove(name);
    }
}
