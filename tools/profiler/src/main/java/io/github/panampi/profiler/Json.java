package io.github.panampi.profiler;

import java.lang.reflect.RecordComponent;
import java.util.HexFormat;
import java.util.List;

/** Writes records as JSON. This jar joins the program's class path, where a library could clash with the program's. */
final class Json {
    private static final ClassValue<RecordComponent[]> COMPONENTS = new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
            return type.getRecordComponents();
        }
    };

    private Json() {}

    static String of(Object value) {
        StringBuilder text = new StringBuilder();
        append(text, value);
        return text.toString();
    }

    private static void append(StringBuilder text, Object value) {
        if (value instanceof String string) {
            text.append('"');
            for (int i = 0; i < string.length(); i++) {
                char c = string.charAt(i);
                if (c < ' ' || c > '~' || c == '"' || c == '\\') {
                    text.append("\\u").append(HexFormat.of().toHexDigits(c));
                } else {
                    text.append(c);
                }
            }
            text.append('"');
        } else if (value instanceof Enum<?> constant) {
            append(text, constant.name());
        } else if (value instanceof List<?> list) {
            text.append('[');
            for (int i = 0; i < list.size(); i++) {
                append(text.append(i == 0 ? "" : ","), list.get(i));
            }
            text.append(']');
        } else if (value instanceof Record record) {
            char before = '{';
            for (RecordComponent component : COMPONENTS.get(record.getClass())) {
                text.append(before).append('"').append(component.getName()).append("\":");
                append(text, valueOf(component, record));
                before = ',';
            }
            text.append('}');
        } else {
            text.append(value);
        }
    }

    private static Object valueOf(RecordComponent component, Record record) {
        try {
            return component.getAccessor().invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(component.toString(), e);
        }
    }
}
