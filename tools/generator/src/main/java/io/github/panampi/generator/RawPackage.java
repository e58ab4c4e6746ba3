package io.github.panampi.generator;

import io.github.panampi.generator.Jextract.Declaration;
import java.io.IOException;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The raw binding of one ABI: its finished Java files, and what the neutral package needs to know about them. */
record RawPackage(
        Header header,
        SortedMap<String, String> sources,
        SortedMap<String, JextractOutput.Function> functions,
        SortedMap<String, Constant> constants) {

    static RawPackage extract(Header header, Jextract jextract) throws IOException, InterruptedException {
        return extract(header, jextract, header.includes() + Supplements.declarations(header.family()));
    }

    /** Binds Open MPI's header of OpenSHMEM so that the binding serves Sandia's library too. */
    static RawPackage extract(Header header, Jextract jextract, SandiaHeader sandia)
            throws IOException, InterruptedException {
        String own = header.includes() + Supplements.declarations(header.family());
        RawPackage raw = extract(header, jextract, own + sandia.functionsBeyond(jextract.declarations(header, own)));
        sandia.verify(raw.functions);
        SortedMap<String, Constant> constants = sandia.merge(raw.constants);
        raw.sources.replaceAll((_, text) -> sandia.adapt(text, constants));
        return new RawPackage(header, raw.sources, raw.functions, constants);
    }

    private static RawPackage extract(Header header, Jextract jextract, String source)
            throws IOException, InterruptedException {
        var macros = new AddressMacros(header);
        List<Declaration> declared = jextract.declarations(header, source);
        List<Declaration> allowed =
                declared.stream().filter(d -> header.family().allows(d.name())).toList();

        SortedMap<String, String> files = Supplements.rename(jextract.bind(header, source, allowed));
        var output = new JextractOutput(String.join("", files.values()));
        SortedMap<String, Constant> skipped = macros.find(jextract, declared, output.names());
        SortedMap<String, Constant> constants = new TreeMap<>(output.constants());
        constants.putAll(skipped);

        SortedMap<String, String> sources = LifecycleEdits.apply(header, files);
        sources.computeIfPresent(
                header.family().headerClass() + ".java", (_, text) -> AddressMacros.appendAccessors(text, skipped));
        sources.forEach((file, text) -> {
            if (text.contains(header.directory().toString()) || text.contains("input.h")) {
                throw new GeneratorException(file + " of " + header.abi() + " contains a path of this machine");
            }
        });
        return new RawPackage(header, sources, output.functions(), constants);
    }
}
