package dev.espalier.internal.path;

import javax.xml.datatype.DatatypeConstants;
import javax.xml.datatype.DatatypeFactory;
import javax.xml.datatype.XMLGregorianCalendar;

/** The order that paths give ISO dates and times, which XPath 1.0 cannot compare. */
public final class IsoMoments {
    private static final DatatypeFactory CALENDARS = DatatypeFactory.newDefaultInstance();

    private IsoMoments() {}

    /**
     * Reads a date, a time or both. A date stands for its midnight.
     *
     * @throws IllegalArgumentException if the text is none of these
     */
    public static XMLGregorianCalendar parse(String text) {
        XMLGregorianCalendar moment =
                CALENDARS.newXMLGregorianCalendar(text.strip().replace(' ', 'T'));
        if (moment.getHour() == DatatypeConstants.FIELD_UNDEFINED) {
            moment.setTime(0, 0, 0);
        }
        return moment;
    }

    /** Returns the sign of their difference, or NaN for a time and a date. If just one has a zone, both are in it. */
    public static double compare(XMLGregorianCalendar one, XMLGregorianCalendar other) {
        int order = inZoneOf(other, one).compare(inZoneOf(one, other));
        return order == DatatypeConstants.INDETERMINATE ? Double.NaN : order;
    }

    private static XMLGregorianCalendar inZoneOf(XMLGregorianCalendar other, XMLGregorianCalendar moment) {
        if (moment.getTimezone() != DatatypeConstants.FIELD_UNDEFINED) {
            return moment;
        }
        XMLGregorianCalendar zoned = (XMLGregorianCalendar) moment.clone();
        zoned.setTimezone(other.getTimezone());
        return zoned;
    }
}
