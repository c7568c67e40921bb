package dev.espalier.internal.input;

import static java.util.Objects.requireNonNullElse;

import dev.espalier.internal.xml.DocumentReader;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Shows some namespaces as others. No namespace is aliased only in a document whose root has none. */
final class AliasReader extends FramingStage {
    private final Map<String, String> aliases;
    private final Predicate<String> isUnqualified;

    /** What no namespace is read as in this document. */
    private String none = "";

    // Neighbouring names are mostly in one namespace.
    private String lastWritten = "";
    private String lastAlias = "";

    /** Takes a test for the names of the elements that have no namespace in the schema either. */
    AliasReader(DocumentReader reader, Map<String, String> aliases, Predicate<String> isUnqualified) {
        super(reader);
        this.aliases = new HashMap<>(aliases);
        this.aliases.replaceAll((from, to) -> to.intern());
        this.isUnqualified = isUnqualified;
    }

    /** Returns a stage like this one for a stretch of the source. */
    AliasReader over(DocumentReader stretch, SplitInput.Context context) {
        AliasReader stage = new AliasReader(stretch, aliases, isUnqualified);
        if (!context.betweenDocuments()) {
            stage.startInside();
            stage.none = context.aliasOfNone();
        }
        return stage;
    }

    String aliasOfNone() {
        return none;
    }

    @Override
    boolean nextRoot() {
        boolean found = reader.nextTag() == START;
        none = found && reader.namespace().isEmpty() ? aliases.getOrDefault("", "") : "";
        return found;
    }

    @SuppressWarnings("ReferenceEquality") // Interned.
    private String alias(String written) {
        if (written.isEmpty()) {
            return none;
        }
        if (written != lastWritten) {
            lastWritten = written;
            lastAlias = aliases.getOrDefault(written, written);
        }
        return lastAlias;
    }

    @Override
    public String namespace() {
        String written = reader.namespace();
        return written.isEmpty() && !isAtRoot() && isUnqualified.test(localName()) ? "" : alias(written);
    }

    @Override
    public String attributeNamespace(int index) {
        String written = reader.attributeNamespace(index);
        return written.isEmpty() ? "" : alias(written);
    }

    /** A root without a namespace seems to declare its alias as the default. */
    @Override
    public int declarationCount() {
        boolean addsDefault = isAtRoot()
                && !none.isEmpty()
                && IntStream.range(0, reader.declarationCount())
                        .noneMatch(i -> reader.declaredPrefix(i).isEmpty());
        return reader.declarationCount() + (addsDefault ? 1 : 0);
    }

    @Override
    public String declaredPrefix(int index) {
        return index < reader.declarationCount() ? reader.declaredPrefix(index) : "";
    }

    @Override
    public String declaredNamespace(int index) {
        return index < reader.declarationCount() ? alias(reader.declaredNamespace(index)) : none;
    }

    @Override
    public @Nullable String resolve(String prefix) {
        String written = reader.resolve(prefix);
        return written == null ? null : alias(written);
    }

    @Override
    public String asWritten(String prefix, String namespace) {
        return requireNonNullElse(reader.resolve(prefix), namespace);
    }

    @Override
    public Map<String, String> namespacesInScope() {
        Map<String, String> inScope = new HashMap<>(reader.namespacesInScope());
        inScope.replaceAll((prefix, written) -> alias(written));
        return inScope;
    }
}
