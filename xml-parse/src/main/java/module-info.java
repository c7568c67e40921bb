/** Streams XML and JSON documents into typed, keyed row groups. */
module dev.espalier.parse {
    requires transitive dev.espalier.model;

    exports dev.espalier.parse;
    exports dev.espalier.parse.report;
}
