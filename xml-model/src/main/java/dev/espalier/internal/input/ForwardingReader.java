package dev.espalier.internal.input;

import dev.espalier.DocumentHead;
import dev.espalier.Location;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.Aside;
import dev.espalier.internal.xml.DocumentReader;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A stage behind another reader, which describes the current event as that does unless a subclass says otherwise. */
public abstract class ForwardingReader implements DocumentReader {
    protected final DocumentReader reader;

    protected ForwardingReader(DocumentReader reader) {
        this.reader = reader;
    }

    @Override
    public DocumentReader keepAsidesIn(List<Aside> list) {
        reader.keepAsidesIn(list);
        return this;
    }

    @Override
    public String localName() {
        return reader.localName();
    }

    @Override
    public String namespace() {
        return reader.namespace();
    }

    @Override
    public String prefix() {
        return reader.prefix();
    }

    @Override
    public int attributeCount() {
        return reader.attributeCount();
    }

    @Override
    public String attributeLocalName(int index) {
        return reader.attributeLocalName(index);
    }

    @Override
    public String attributeNamespace(int index) {
        return reader.attributeNamespace(index);
    }

    @Override
    public String attributePrefix(int index) {
        return reader.attributePrefix(index);
    }

    @Override
    public Chars attributeValue(int index) {
        return reader.attributeValue(index);
    }

    @Override
    public int declarationCount() {
        return reader.declarationCount();
    }

    @Override
    public String declaredPrefix(int index) {
        return reader.declaredPrefix(index);
    }

    @Override
    public String declaredNamespace(int index) {
        return reader.declaredNamespace(index);
    }

    @Override
    public @Nullable String resolve(String prefix) {
        return reader.resolve(prefix);
    }

    @Override
    public String asWritten(String prefix, String namespace) {
        return reader.asWritten(prefix, namespace);
    }

    @Override
    public Map<String, String> namespacesInScope() {
        return reader.namespacesInScope();
    }

    @Override
    public DocumentHead head() {
        return reader.head();
    }

    @Override
    public Chars text() {
        return reader.text();
    }

    @Override
    public boolean isBlank() {
        return reader.isBlank();
    }

    @Override
    public Location location() {
        return reader.location();
    }

    @Override
    public long bytesRead() {
        return reader.bytesRead();
    }

    @Override
    public void countNames(boolean counting) {
        reader.countNames(counting);
    }

    @Override
    public void close() {
        reader.close();
    }
}
