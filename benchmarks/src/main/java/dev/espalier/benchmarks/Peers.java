package dev.espalier.benchmarks;

import com.ctc.wstx.stax.WstxInputFactory;
import com.ctc.wstx.stax.WstxOutputFactory;
import com.fasterxml.aalto.stax.InputFactoryImpl;
import com.fasterxml.aalto.stax.OutputFactoryImpl;
import com.fasterxml.jackson.annotation.JsonInclude;
import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlValue;
import jakarta.xml.bind.annotation.adapters.XmlAdapter;
import jakarta.xml.bind.annotation.adapters.XmlJavaTypeAdapter;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import tools.jackson.databind.MapperFeature;
import tools.jackson.dataformat.xml.XmlFactory;
import tools.jackson.dataformat.xml.XmlMapper;
import tools.jackson.dataformat.xml.annotation.JacksonXmlProperty;
import tools.jackson.dataformat.xml.annotation.JacksonXmlText;

/** The peers' set-ups, each with its StAX factory named, and the classes that they bind the workloads to. */
@SuppressWarnings("NullAway.Init") // The peers fill the fields.
public final class Peers {
    private static final XMLInputFactory AALTO = new InputFactoryImpl();

    private Peers() {}

    /** Returns Jackson as it is shipped, on Woodstox. */
    public static XmlMapper jacksonAsShipped() {
        return jackson(new WstxInputFactory(), new WstxOutputFactory());
    }

    /** Returns Jackson on Aalto, its fastest set-up. */
    public static XmlMapper jacksonOnAalto() {
        XMLOutputFactory output = new OutputFactoryImpl();
        output.setProperty(XMLOutputFactory.IS_REPAIRING_NAMESPACES, true);
        return jackson(new InputFactoryImpl(), output);
    }

    private static XmlMapper jackson(XMLInputFactory input, XMLOutputFactory output) {
        return XmlMapper.builder(XmlFactory.builder()
                        .xmlInputFactory(input)
                        .xmlOutputFactory(output)
                        .build())
                .defaultUseWrapper(false)
                .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
                .changeDefaultPropertyInclusion(usual -> usual.withValueInclusion(JsonInclude.Include.NON_NULL))
                .build();
    }

    /** Opens a document with Aalto. */
    public static XMLStreamReader aalto(byte[] document) throws XMLStreamException {
        return AALTO.createXMLStreamReader(new ByteArrayInputStream(document));
    }

    /**
     * Passes over all events with Aalto, decoding each text but making no object and no value: the ceiling for one
     * thread. Returns a sum of what it saw.
     */
    public static long bareAaltoPass(byte[] document) throws XMLStreamException {
        return bareAaltoPass(new ByteArrayInputStream(document));
    }

    static long bareAaltoPass(InputStream document) throws XMLStreamException {
        XMLStreamReader reader = AALTO.createXMLStreamReader(document);
        long seen = 0;
        while (reader.hasNext()) {
            int event = reader.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                seen += reader.getLocalName().length() + (long) reader.getAttributeCount();
            } else if (event == XMLStreamConstants.CHARACTERS) {
                seen += reader.getTextLength();
            }
        }
        reader.close();
        return seen;
    }

    public static final class Payments {
        public Header grpHdr;
        public List<Payment> pmtInf;
    }

    public static final class Header {
        public String msgId;

        @XmlJavaTypeAdapter(InstantAdapter.class)
        public Instant creDtTm;

        public Party initgPty;
    }

    public static final class Payment {
        public String pmtInfId;
        public boolean btchBookg;
        public int nbOfTxs;

        @XmlJavaTypeAdapter(DateAdapter.class)
        public LocalDate reqdExctnDt;

        public Party dbtr;
        public Account dbtrAcct;
        public List<Transfer> cdtTrfTxInf;
    }

    public static final class Transfer {
        public Reference pmtId;
        public Amount instdAmt;
        public String chrgBr;
        public Agent cdtrAgt;
        public Party cdtr;
        public Account cdtrAcct;
        public Remittance rmtInf;
    }

    public static final class Reference {
        public String instrId;
        public String endToEndId;
    }

    public static final class Amount {
        @XmlAttribute
        @JacksonXmlProperty(isAttribute = true)
        public String ccy;

        @XmlValue
        @JacksonXmlText
        public BigDecimal value;
    }

    public static final class Agent {
        public Institution finInstnId;
    }

    public static final class Institution {
        public String bic;
    }

    public static final class Party {
        public String nm;
        public Address pstlAdr;
    }

    public static final class Address {
        public String pstCd;
        public String twnNm;
        public String ctry;
        public List<String> adrLine;
    }

    public static final class Account {
        public AccountId id;
    }

    public static final class AccountId {
        public String iban;
    }

    public static final class Remittance {
        public List<String> ustrd;
    }

    public static final class Osm {
        @XmlAttribute
        @JacksonXmlProperty(isAttribute = true)
        public String generator;

        public List<MapNode> node;
        public List<Way> way;
    }

    public static final class MapNode {
        @XmlAttribute
        @JacksonXmlProperty(isAttribute = true)
        public long id;

        @XmlAttribute
        @JacksonXmlProperty(isAttribute = true)
        public BigDecimal lat;

        @XmlAttribute
        @JacksonXmlProperty(isAttribute = true)
        public BigDecimal lon;

        @XmlAttribute
        @JacksonXmlProperty(isAttribute = true)
        public long version;

        @XmlAttribute
        @JacksonXmlProperty(isAttribute = true)
        @XmlJavaTypeAdapter(InstantAdapter.class)
        public Instant timestamp;

        @XmlAttribute
        @JacksonXmlProperty(isAttribute = true)
        public long changeset;

        @XmlAttribute
        @JacksonXmlProperty(isAttribute = true)
        public String user;

        public List<Tag> tag;
    }

    public static final class Way {
        @XmlAttribute
        @JacksonXmlProperty(isAttribute = true)
        public long id;

        @XmlAttribute
        @JacksonXmlProperty(isAttribute = true)
        @XmlJavaTypeAdapter(InstantAdapter.class)
        public Instant timestamp;

        public List<Point> nd;
        public List<Tag> tag;
    }

    public static final class Point {
        @XmlAttribute
        @JacksonXmlProperty(isAttribute = true)
        public long ref;
    }

    public static final class Tag {
        @XmlAttribute
        @JacksonXmlProperty(isAttribute = true)
        public String k;

        @XmlAttribute
        @JacksonXmlProperty(isAttribute = true)
        public String v;
    }

    public static final class Articles {
        public List<Article> article;
    }

    public static final class Article {
        @XmlAttribute
        @JacksonXmlProperty(isAttribute = true)
        public long id;

        public String title;

        @XmlJavaTypeAdapter(DateAdapter.class)
        public LocalDate published;

        public List<String> p;
    }

    public static final class Readings {
        public List<Map<String, String>> reading;
    }

    public static final class Plant {
        public List<Assembly> assembly;
    }

    public static final class Assembly {
        @XmlAttribute
        @JacksonXmlProperty(isAttribute = true)
        public long id;

        public String label;
        public BigDecimal mass;
        public List<Assembly> assembly;
    }

    public static final class DateAdapter extends XmlAdapter<String, LocalDate> {
        @Override
        public LocalDate unmarshal(String text) {
            return LocalDate.parse(text);
        }

        @Override
        public String marshal(LocalDate date) {
            return date.toString();
        }
    }

    public static final class InstantAdapter extends XmlAdapter<String, Instant> {
        @Override
        public Instant unmarshal(String text) {
            return Instant.parse(text);
        }

        @Override
        public String marshal(Instant instant) {
            return instant.toString();
        }
    }
}
