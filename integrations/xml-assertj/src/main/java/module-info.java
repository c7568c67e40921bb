/** AssertJ assertions for schemas, row groups and documents. */
@SuppressWarnings("requires-automatic") // XMLUnit has no descriptor.
module dev.espalier.assertj {
    requires transitive dev.espalier.build;
    requires transitive dev.espalier.parse;
    requires transitive org.assertj.core;
    requires de.siegmar.fastcsv;
    requires org.xmlunit;

    exports dev.espalier.assertj;
}
