package dev.espalier.internal.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.espalier.EspalierException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.internal.text.FileNames;
import dev.espalier.internal.tokenizer.XmlInput;
import dev.espalier.internal.xml.Limit;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds and reads the files of one XSD or DTD as a parser asks for them, and remembers them for a {@link Bundle}. */
public final class Finder {
    /** The location under which a DOCTYPE's external subset is linked. */
    public static final String EXTERNAL_SUBSET = "[dtd]";

    private static final String FOLDER = "file:/espalier/";

    /**
     * A file that was read.
     *
     * @param number its position among the files, from 0
     * @param name what messages call it
     */
    @SuppressWarnings("ArrayRecordComponent") // Files are told apart by number, and the bytes are only read.
    public record Found(int number, FileAddress place, String name, byte[] bytes) {
        public Source source() {
            return Source.of(bytes).named(name);
        }

        public String fileName() {
            return FileNames.lastOf(place.path());
        }
    }

    private static final Pattern DECLARED_ENCODING =
            Pattern.compile("\\A(\\uFEFF?<\\?xml\\s[^>]*encoding\\s*=\\s*[\"'])[\\w.-]+");

    /** All schemas use the same few names, so it pays to keep the tokenizer's table of them. */
    private static final XmlInput USUAL_INPUT = new XmlInput(ReadLimits.DEFAULT);

    private final ReadLimits limits;
    private final XmlInput input;
    private final XmlCatalog catalog;
    private final FileAddress main;
    private final Source mainSource;
    private final List<Found> files = new ArrayList<>();
    private final Map<String, Found> bySystemId = new HashMap<>();
    private final Map<FileAddress, Found> byPlace = new HashMap<>();
    private final Map<Map.Entry<FileAddress, String>, FileAddress> links = new LinkedHashMap<>();

    /** Starts at a main file, whose bytes come from the source and whose references are relative to the place. */
    @SuppressWarnings("ReferenceEquality") // Comparing records costs a cold JVM more than the table saves.
    public Finder(Source mainSource, FileAddress main, List<FileAddress> catalogs, ReadLimits limits) {
        this.limits = limits;
        this.input = limits == ReadLimits.DEFAULT ? USUAL_INPUT : new XmlInput(limits);
        this.catalog = new XmlCatalog(catalogs, input);
        this.main = main;
        this.mainSource = mainSource;
    }

    /** Returns a finder that answers as the one did that made the bundle. */
    public static Finder of(Bundle bundle, ReadLimits limits) {
        FileTree tree = FileTree.of(bundle.files());
        Source source = tree.find(bundle.main())
                .orElseThrow(() -> new SchemaException("The schema's files lack the main one, " + bundle.main() + "."));
        Finder finder = new Finder(source, new FileAddress(tree, bundle.main()), List.of(), limits);
        for (Bundle.Link link : bundle.links()) {
            finder.links.put(
                    Map.entry(new FileAddress(tree, link.from()), link.location()), new FileAddress(tree, link.to()));
        }
        return finder;
    }

    public ReadLimits limits() {
        return limits;
    }

    public XmlInput input() {
        return input;
    }

    public Found main() {
        return files.isEmpty() ? keep(main, mainSource, readAll(mainSource)) : files.get(0);
    }

    /** Returns the main file, of which no more than so many bytes are read and kept. */
    public Found startOfMain(int length) {
        return files.isEmpty() ? keep(main, mainSource, read(mainSource, length)) : files.get(0);
    }

    /** Returns a made-up URL, which is all that a parser learns of where a file is. */
    public static String systemId(Found file) {
        return FOLDER + file.number();
    }

    /** Returns the file that a {@link #systemId} stands for, or else the main one. */
    public Found file(@Nullable String systemId) {
        return bySystemId.getOrDefault(systemId, main());
    }

    /** Finds the file of an import or include. Either the location or the namespace may be empty. */
    public Optional<Found> findSchema(Found from, String location, String namespace) {
        return find(from, location, namespace, true, place -> true);
    }

    /** Finds the file of an external entity, whose system identifier may lead only to some places. */
    public Optional<Found> findEntity(Found from, String systemId, String publicId, Predicate<FileAddress> allowed) {
        return find(from, systemId, publicId, false, allowed);
    }

    /**
     * Finds the file that a reference means: where the catalog maps its location; at the location, if that is local;
     * where the catalog maps its namespace; or under the same name beside the referring or the main file.
     */
    private Optional<Found> find(
            Found from, String location, String identifier, boolean isNamespace, Predicate<FileAddress> allowed) {
        String written = location.isEmpty() ? identifier : location;
        List<FileAddress> places = new ArrayList<>();
        Optional.ofNullable(links.get(Map.entry(from.place(), written))).ifPresent(places::add);
        places.addAll(catalog.lookUp(location, isNamespace ? "" : identifier));
        if (!location.isEmpty()) {
            from.place().resolve(location).filter(allowed).ifPresent(places::add);
        }
        if (isNamespace) {
            places.addAll(catalog.lookUp(identifier, identifier));
        }
        if (!FileAddress.isRelative(location)) {
            Stream.of(from.place().beside(location), main.beside(location))
                    .filter(place -> !place.equals(from.place()) && allowed.test(place))
                    .forEach(places::add);
        }
        for (FileAddress place : places) {
            Optional<Found> found = Optional.ofNullable(byPlace.get(place))
                    .or(() -> place.source().map(source -> keep(place, source, readAll(source))));
            if (found.isPresent()) {
                link(from, written, found.get());
                return found;
            }
        }
        return Optional.empty();
    }

    /** Notes that a location in one file means another. */
    public void link(Found from, String location, Found to) {
        links.put(Map.entry(from.place(), location), to.place());
    }

    /** Returns the error for a reference that could not be resolved. */
    public static SchemaException missing(Location reference, String location) {
        String remedy = FileAddress.isRelative(location)
                ? "Put it there, relative to the file that wants it"
                : "Nothing is fetched from a network: put a copy named \"" + FileNames.lastOf(location)
                        + "\" beside the schema";
        return new SchemaException(
                reference,
                "The file \"" + location + "\", which " + FileNames.lastOf(reference.source()) + " wants, is missing. "
                        + remedy + ", or map it in an XML catalog.",
                null);
    }

    private Found keep(FileAddress place, Source source, byte[] read) {
        // A string has no bytes of its own, so its declaration is made to tell the truth about the ones that we keep.
        byte[] bytes = source.isDecoded()
                ? DECLARED_ENCODING
                        .matcher(new String(read, UTF_8))
                        .replaceFirst("$1UTF-8")
                        .getBytes(UTF_8)
                : read;
        Found found = new Found(files.size(), place, source.name(), bytes);
        files.add(found);
        byPlace.put(place, found);
        bySystemId.put(systemId(found), found);
        return found;
    }

    private byte[] readAll(Source source) {
        byte[] bytes = read(source, limits.maxValueSize() + 1);
        if (bytes.length > limits.maxValueSize()) {
            // A schema file is kept whole, so it counts as one value.
            throw Limit.VALUE_SIZE.passed(limits, Location.of(source.name()));
        }
        return bytes;
    }

    private static byte[] read(Source source, int length) {
        try (InputStream in = source.open()) {
            return in.readNBytes(length);
        } catch (IOException e) {
            throw EspalierException.io("read", source, e);
        }
    }

    /** Returns the files read so far, named from the deepest folder that holds them all. */
    public Bundle bundle(Bundle.Kind kind) {
        String top = FileAddress.folderOf(main.path());
        for (Found file : files) {
            while (file.place().tree().equals(main.tree())
                    && !file.place().path().startsWith(top)) {
                top = FileAddress.folderOf(top.substring(0, top.length() - 1));
            }
        }
        Map<FileAddress, String> names = new HashMap<>();
        Map<String, byte[]> bytes = new LinkedHashMap<>();
        for (Found file : files) {
            String path = file.place().tree().equals(main.tree())
                    ? file.place().path().substring(top.length())
                    : file.fileName();
            String name = path.replace("../", "").replace(":", "").replaceFirst("^/+", "");
            while (bytes.containsKey(name)) {
                name = "catalog/" + name;
            }
            names.put(file.place(), name);
            bytes.put(name, file.bytes());
        }
        List<Bundle.Link> named = new ArrayList<>();
        for (var link : links.entrySet()) {
            String from = names.get(link.getKey().getKey());
            String to = names.get(link.getValue());
            if (from != null && to != null) {
                named.add(new Bundle.Link(from, link.getKey().getValue(), to));
            }
        }
        return new Bundle(kind, requireNonNull(names.get(main)), bytes, named);
    }
}
