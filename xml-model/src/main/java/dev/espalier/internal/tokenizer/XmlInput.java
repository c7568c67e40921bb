package dev.espalier.internal.tokenizer;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import dev.espalier.EspalierException;
import dev.espalier.ReadLimits;
import dev.espalier.Source;
import dev.espalier.internal.xml.Dtd;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import javax.xml.stream.XMLInputFactory;
import org.codehaus.stax2.XMLInputFactory2;
import org.jspecify.annotations.Nullable;

/** Opens XML documents. Thread-safe, and worth keeping: it holds the tokenizers' name tables and parsed DTDs. */
public final class XmlInput {
    /** Name tables only grow, so a service that meets ever new names must drop them now and then. */
    private static final int DOCUMENTS_PER_FACTORY = 4_096;

    private static final int MOST_NEIGHBOURS = 64;

    private final ReadLimits limits;
    private final @Nullable Dtd dtd;
    private final boolean appliesDtd;
    private final AtomicInteger opened = new AtomicInteger();
    private final int siblingNames;
    private final @Nullable NeighbouringDtd neighbour;
    private final Map<NeighbouringDtd, XmlInput> withNeighbours = new ConcurrentHashMap<>();
    private volatile InputFactoryImpl aalto;
    private volatile @Nullable Function<String, @Nullable String> entities;
    private volatile @Nullable XMLInputFactory2 woodstox;

    /** Creates an input whose documents can reach no URL, and no file but a {@link NeighbouringDtd}. */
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
        this(limits, dtd, appliesDtd, siblingNames, null);
    }

    private XmlInput(
            ReadLimits limits,
            @Nullable Dtd dtd,
            boolean appliesDtd,
            int siblingNames,
            @Nullable NeighbouringDtd neighbour) {
        this.neighbour = neighbour;
        this.appliesDtd = appliesDtd;
        this.siblingNames = siblingNames;
        this.aalto = AaltoReader.factory(siblingNames, dtd != null || neighbour != null);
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
        aalto = AaltoReader.factory(siblingNames, hasEntities());
        woodstox = null;
        withNeighbours.clear();
    }

    ReadLimits limits() {
        return limits;
    }

    boolean hasDtd() {
        return dtd != null;
    }

    boolean hasEntities() {
        return dtd != null || neighbour != null;
    }

    /** Returns the input for a document whose DOCTYPE has a system identifier: this, unless that DTD is beside it. */
    XmlInput forDoctype(Source document, @Nullable String systemId) {
        if (dtd != null || systemId == null) {
            return this;
        }
        if (withNeighbours.size() > MOST_NEIGHBOURS) {
            withNeighbours.clear();
        }
        return document.storedFile()
                .flatMap(file -> NeighbouringDtd.of(file, systemId))
                .map(found -> withNeighbours.computeIfAbsent(
                        found, unused -> new XmlInput(limits, null, false, siblingNames, found)))
                .orElse(this);
    }

    boolean appliesDtd() {
        return appliesDtd;
    }

    /** Returns the text of an internal entity of the DTD, or null. The DTD is read when the first is asked for. */
    @Nullable
    String entity(String name) {
        Function<String, @Nullable String> known = entities;
        if (known == null) {
            known = readEntities();
            entities = known;
        }
        return known.apply(name);
    }

    private Function<String, @Nullable String> readEntities() {
        if (dtd != null) {
            return WoodstoxSetup.entitiesOf(WoodstoxSetup.factory(limits, dtd, undeclared -> null))::get;
        }
        return neighbour == null ? undeclared -> null : neighbour.read(limits)::get;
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
