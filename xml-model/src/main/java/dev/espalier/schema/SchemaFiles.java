package dev.espalier.schema;

import dev.espalier.EspalierException;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.internal.bundle.FileAddress;
import dev.espalier.internal.bundle.FileTree;
import dev.espalier.internal.bundle.Finder;
import dev.espalier.internal.bundle.ImportingSchema;
import dev.espalier.internal.dtd.DtdGrammar;
import dev.espalier.internal.grammar.Grammar;
import dev.espalier.internal.grammar.GrammarNames;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.xsd.Xsd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where an XSD, a DTD or a saved schema is, together with the files that it refers to. Nothing is ever fetched from a network: a remote
 * location resolves through a {@linkplain #withCatalog catalog}, or to a file of the same name beside the schema.
 * Immutable; files are read each time they are needed.
 *
 * <pre>{@code
 * SchemaFiles ubl = SchemaFiles.inZip(Path.of("UBL-2.1.zip"), "xsd/maindoc/UBL-Invoice-2.1.xsd");
 * HierarchicalSchema schema = HierarchicalSchema.fromXsd(ubl).build();
 * }</pre>
 */
public final class SchemaFiles {
    /**
     * What a schema offers and needs.
     *
     * @param roots the elements that documents most likely start with, spelled as {@link SchemaBuilder#root} takes
     *     them; any other global element can be a root too
     * @param files the main file and all that it refers to, directly or not, named from the folder that holds them all
     */
    public record Contents(List<String> roots, List<String> files) {
        /** Copies the lists. */
        public Contents {
            roots = List.copyOf(roots);
            files = List.copyOf(files);
        }
    }

    /** The kinds of file that hold a schema. */
    public enum Format {
        /** An XML Schema, or a WSDL file with some inside. */
        XSD,
        /** A DTD, or a document with a DOCTYPE. */
        DTD,
        /** What {@link HierarchicalSchema#save} writes. */
        SAVED
    }

    private static final Pattern IN_ZIP = Pattern.compile("(?i)(.+\\.(?:zip|jar))!/?(.+)");

    private final Source source;
    private final FileAddress place;
    private final List<FileAddress> catalogs;

    private SchemaFiles(Source source, FileAddress place, List<FileAddress> catalogs) {
        this.source = source;
        this.place = place;
        this.catalogs = List.copyOf(catalogs);
    }

    /** Returns a file, whose references are relative to it. */
    public static SchemaFiles of(Path file) {
        return new SchemaFiles(Source.of(file), FileAddress.of(file), List.of());
    }

    /**
     * Returns XSD files that make one schema though none refers to all the others, such as a standard and the types
     * that extend it. Their order does not count, and some may include or import others.
     *
     * @throws SchemaException if there are none, or one of several is no XSD
     */
    public static SchemaFiles of(List<Path> files) {
        List<Path> all = List.copyOf(files);
        if (all.isEmpty()) {
            throw new SchemaException("No schema file was given.");
        }
        if (all.size() == 1) {
            return of(all.get(0));
        }
        for (Path file : all) {
            if (of(file).format() != Format.XSD) {
                throw new SchemaException(file + " is no XSD, and only XSDs can be given together.");
            }
        }
        String name = Messages.list(all.stream().map(Path::toString).toList());
        return new SchemaFiles(
                Source.of(name, () -> Source.ofString(ImportingSchema.over(all)).open()),
                ImportingSchema.placeOf(all),
                List.of());
    }

    /**
     * Returns what a user has named: a file, an entry of a zip as {@code schemas.zip!/main.xsd}, or several XSDs. A
     * folder stands for the XSDs that lie directly in it.
     *
     * @throws SchemaException if there are none, or one of several is no XSD or is in a zip
     */
    public static SchemaFiles named(List<String> names) {
        List<Path> files = new ArrayList<>();
        for (String name : names) {
            Matcher inZip = IN_ZIP.matcher(name);
            if (inZip.matches() && names.size() > 1) {
                throw new SchemaException("A schema in a zip must be the only one. Unpack it to give several.");
            } else if (inZip.matches()) {
                return inZip(Path.of(inZip.group(1)), inZip.group(2));
            }
            files.addAll(Files.isDirectory(Path.of(name)) ? xsdsIn(Path.of(name)) : List.of(Path.of(name)));
        }
        return of(files);
    }

    private static List<Path> xsdsIn(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            List<Path> xsds = entries.filter(
                            file -> file.getFileName().toString().matches("(?i)[^.].*\\.xsd"))
                    .sorted()
                    .toList();
            if (xsds.isEmpty()) {
                throw new SchemaException(folder + " is a folder with no XSD in it. Name the schema's file.");
            }
            return xsds;
        } catch (IOException e) {
            throw EspalierException.io("list", folder, e);
        }
    }

    /** Returns a schema that refers to no other file, such as {@code Source.ofString(xsd)}. */
    public static SchemaFiles of(Source source) {
        FileAddress place = source.file()
                .map(FileAddress::of)
                .orElseGet(() -> new FileAddress(FileTree.of(Map.of()), source.name()));
        return new SchemaFiles(source, place, List.of());
    }

    /**
     * Returns a resource, such as {@code schemas/order.xsd}, whose references are resources too.
     *
     * @throws SchemaException if the loader has no such resource
     */
    public static SchemaFiles onClassPath(ClassLoader loader, String resource) {
        String path = pathOf(resource);
        String owner = path.substring(0, Math.max(0, path.lastIndexOf('/'))).replace('/', '.');
        String where = ModuleLayer.boot().modules().stream()
                .filter(module -> module.getPackages().contains(owner) && !module.isOpen(owner))
                .map(module -> "that Espalier may read. Add \"opens " + owner + ";\" to " + module)
                .findFirst()
                .orElse("on the class path");
        return on(FileTree.of(loader), resource, where, List.of());
    }

    /**
     * Returns an entry of a zip file, whose references are entries too.
     *
     * @throws SchemaException if there is no such entry
     */
    public static SchemaFiles inZip(Path zip, String entry) {
        Map<String, String> entries = FileTree.zipEntries(zip);
        return on(FileTree.ofZip(zip, entries), entry, "in " + zip, entries.keySet());
    }

    /**
     * Returns one of some files in memory, by paths with forward slashes. The bytes are copied.
     *
     * @throws SchemaException if the main file is not among them
     */
    public static SchemaFiles inMemory(Map<String, byte[]> files, String main) {
        Map<String, byte[]> copies = new TreeMap<>();
        files.forEach((name, bytes) -> copies.put(pathOf(name), bytes.clone()));
        return on(FileTree.of(copies), main, "among those given", copies.keySet());
    }

    /**
     * Returns a schema in any other store, such as HDFS. The store is asked for paths with forward slashes and no
     * leading one.
     *
     * @throws SchemaException if the store does not have the main file
     */
    public static SchemaFiles inStore(Function<String, Optional<Source>> store, String main) {
        return on(store::apply, main, "in the store", List.of());
    }

    private static SchemaFiles on(FileTree tree, String name, String where, Collection<String> known) {
        Source source = tree.find(pathOf(name))
                .orElseThrow(() -> new SchemaException("There is no file " + Messages.quote(name) + " " + where + "."
                        + Messages.suggest(name, known)));
        return new SchemaFiles(source, new FileAddress(tree, pathOf(name)), List.of());
    }

    private static String pathOf(String name) {
        return FileAddress.normalize(name).replaceFirst("^/+", "");
    }

    /** Returns these files with one more OASIS XML catalog, which maps locations, namespaces and public identifiers. */
    public SchemaFiles withCatalog(Path catalog) {
        return with(FileAddress.of(catalog));
    }

    /** Returns these files with one more catalog, which is in the same zip, class path or map as the schema. */
    public SchemaFiles withCatalogEntry(String name) {
        return with(new FileAddress(place.tree(), name));
    }

    private SchemaFiles with(FileAddress catalog) {
        return new SchemaFiles(
                source,
                place,
                Stream.concat(catalogs.stream(), Stream.of(catalog)).toList());
    }

    /** Returns what the main file is, by its name or its start, unless it seems to be a document or is not there. */
    public Optional<Format> findFormat() {
        return SchemaFormats.find(place.path(), source);
    }

    /** Returns what the main file must be if it is a schema at all. */
    Format format() {
        return findFormat().orElseGet(() -> SchemaFormats.isJson(source) ? Format.SAVED : Format.DTD);
    }

    Source source() {
        return source;
    }

    /**
     * Reads an XSD or a DTD, and lists its candidate roots and referenced files.
     *
     * @throws SchemaException if a file is missing or wrong, or is a saved schema
     */
    public Contents contents(ReadLimits limits) {
        Grammar grammar = grammar(limits);
        return new Contents(
                GrammarNames.spell(grammar.roots()),
                List.copyOf(grammar.bundle().files().keySet()));
    }

    Grammar grammar(ReadLimits limits) {
        return switch (format()) {
            case XSD -> new Xsd(finder(limits));
            case DTD -> new DtdGrammar(finder(limits));
            case SAVED -> throw new SchemaException(this + " is no XSD or DTD, so it has no roots or files to list.");
        };
    }

    Finder finder(ReadLimits limits) {
        return new Finder(source, place, catalogs, limits);
    }

    @Override
    public String toString() {
        return source.name();
    }
}
