package dev.espalier.internal.tokenizer;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import dev.espalier.EspalierException;
import dev.espalier.ReadLimits;
import dev.espalier.Source;
import dev.espalier.internal.xml.Dtd;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import javax.xml.stream.XMLInputFactory;
import org.codehaus.stax2.XMLInputFactory2;
import org.jspecify.annotations.Nullable;

/** Opens XML documents. Thread-safe, and worth keeping: it holds the tokenizers' name tables and parsed DTDs. */
public final class XmlInput {
    /** Name tables only grow, so a service that meets ever new names must drop them now and then. */
    private static final int DOCUMENTS_PER_FACTORY = 4_096;

    private final ReadLimits limits;
    private final @Nullable Dtd dtd;
    private final boolean appliesDtd;
    private final AtomicInteger opened = new AtomicInteger();
    private final int siblingNames;
    private volatile InputFactoryImpl aalto;
    private volatile @Nullable Map<String, String> entities;
    private volatile @Nullable XMLInputFactory2 woodstox;

    /** Creates an input whose documents can reach no file or URL. */
    public XmlInput(ReadLimits limits) {
        this(limits, null, false, 0);
    }

    /**
     * Creates an input whose documents can reach only the given DTD's files.
     *
     * @param appliesDtd whether its defaults and attribute types must show in the events, because no schema supplies them
     * @param siblingNames how many names the children of one element are expected to have at most
     */
    public XmlInput(ReadLimits limits, @Nullable Dtd dtd, boolean appliesDtd, int siblingNames) {
        this.appliesDtd = appliesDtd;
        this.siblingNames = siblingNames;
        this.aalto = AaltoReader.factory(siblingNames, dtd != null);
        this.limits = limits;
        this.dtd = dtd;
    }

    /** Opens a source, reading nothing before the first call to {@link DocumentReader#next()}. */
    public XmlReader open(Source source) {
        if (opened.incrementAndGet() % DOCUMENTS_PER_FACTORY == 0) {
            dropNameTables();
        }
        // A stream could not be read again if Aalto met one of the DTD's entities.
        return new XmlReader(tokenize(source, dtd == null || source.isRepeatable()), source.isRepeatable());
    }

    Tokenization tokenize(Source source, boolean mayUseAalto) {
        try {
            return new Tokenization(this, source, mayUseAalto);
        } catch (IOException e) {
            throw EspalierException.io("read", source, e);
        }
    }

    void dropNameTables() {
        aalto = AaltoReader.factory(siblingNames, dtd != null);
        woodstox = null;
    }

    ReadLimits limits() {
        return limits;
    }

    boolean hasDtd() {
        return dtd != null;
    }

    boolean appliesDtd() {
        return appliesDtd;
    }

    /** Returns the text of an internal entity of the DTD, or null. The DTD is read when the first is asked for. */
    @Nullable
    String entity(String name) {
        Map<String, String> known = entities;
        if (known == null) {
            known = dtd == null
                    ? Map.of()
                    : WoodstoxSetup.entitiesOf(WoodstoxSetup.factory(limits, dtd, undeclared -> null));
            entities = known;
        }
        return known.get(name);
    }

    InputFactoryImpl aalto() {
        return aalto;
    }

    // Made on demand: most runs never need it, and loading it is a good part of a command's start-up.
    XMLInputFactory2 woodstox() {
        XMLInputFactory2 factory = woodstox;
        if (factory == null) {
            factory = WoodstoxSetup.factory(limits, dtd, this::entity);
            woodstox = factory;
        }
        return factory;
    }

    /** Sets what both tokenizers have in common, so that nothing that matters is inherited. */
    static void configure(XMLInputFactory2 factory) {
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, true);
        factory.setProperty(XMLInputFactory.IS_COALESCING, false);
        factory.setProperty(XMLInputFactory.IS_REPLACING_ENTITY_REFERENCES, true);
        factory.setProperty(XMLInputFactory2.P_INTERN_NAMES, true);
        factory.setProperty(XMLInputFactory2.P_INTERN_NS_URIS, true);
    }
}
