package dev.espalier.parse.internal.run;

import dev.espalier.DataException;
import dev.espalier.Group;
import dev.espalier.Source;
import dev.espalier.ValidationException;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.DocumentValidator;
import dev.espalier.internal.xml.Exclusions;
import java.util.List;

/** Runs a program and validates what it reads. An invalid source is read to its end, and fails with all its faults. */
public record ValidatingProgram(
        Program program, DocumentValidator.Factory validators, int maxFaults, Exclusions excluded) implements Program {
    @Override
    public List<Group> groups() {
        return program.groups();
    }

    @Override
    public DocumentReader open(Source source) {
        return program.open(source);
    }

    @Override
    public Machine start(Pass pass, DocumentReader source) {
        DocumentValidator validator = validators.create(maxFaults, "Not valid against the XSD at %s: ");
        validator.withhold(excluded);
        ValidatingReader reader = new ValidatingReader(source, validator, pass);
        Machine machine = program.start(pass, reader);
        return new Machine() {
            @Override
            public boolean advance() {
                try {
                    if (machine.advance() && reader.isValidSoFar()) {
                        return true;
                    }
                } catch (ValidationException tooManyFaults) {
                    throw tooManyFaults;
                } catch (DataException misfit) {
                    // What does not fit the rows is mostly one of the faults too.
                    reader.validateRest();
                    throw misfit;
                }
                reader.validateRest();
                return false;
            }

            @Override
            public boolean foundNothing() {
                return machine.foundNothing();
            }

            @Override
            public void close() {
                reader.stopValidating();
                machine.close();
            }
        };
    }
}
