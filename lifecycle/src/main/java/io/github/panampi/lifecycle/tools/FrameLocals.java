package io.github.panampi.lifecycle.tools;

import static io.github.panampi.lifecycle.tools.SpliceClass.FRAME;
import static io.github.panampi.lifecycle.tools.SpliceClass.SEGMENT;
import static java.lang.constant.ConstantDescs.CD_Double;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.MethodTypeDesc;

/** The local variables in which a {@link SpliceClass} has a {@link CallFrame} and its values, and the code that uses them. */
record FrameLocals(int itself, int values) {
    /** Takes a variable that has a frame, and makes one for its values. */
    static FrameLocals in(int local, CodeBuilder code) {
        FrameLocals frame = new FrameLocals(local, code.allocateLocal(TypeKind.REFERENCE));
        code.aload(local).getfield(FRAME, "values", CD_long.arrayType()).astore(frame.values);
        return frame;
    }

    /** Puts a local variable into the frame. A method for that would be hot enough to cost a short job a compilation. */
    void put(CodeBuilder code, int index, TypeKind kind, int local) {
        if (kind == TypeKind.REFERENCE) {
            code.aload(itself).loadConstant(index).aload(local);
            code.invokevirtual(FRAME, "putSegment", MethodTypeDesc.of(CD_void, CD_int, SEGMENT));
        } else if (kind != TypeKind.VOID) {
            code.aload(values).loadConstant(index).loadLocal(kind, local);
            if (isReal(kind)) {
                code.conversion(kind, TypeKind.DOUBLE);
                code.invokestatic(CD_Double, "doubleToRawLongBits", MethodTypeDesc.of(CD_long, CD_double));
            } else {
                code.conversion(kind, TypeKind.LONG);
            }
            code.lastore();
        }
    }

    /** Leaves one of the frame's values on the stack. */
    void get(CodeBuilder code, int index, TypeKind kind) {
        if (kind == TypeKind.REFERENCE) {
            code.aload(itself)
                    .loadConstant(index)
                    .invokevirtual(FRAME, "getSegment", MethodTypeDesc.of(SEGMENT, CD_int));
            return;
        }
        code.aload(values).loadConstant(index).laload();
        if (isReal(kind)) {
            code.invokestatic(CD_Double, "longBitsToDouble", MethodTypeDesc.of(CD_double, CD_long));
        }
        code.conversion(isReal(kind) ? TypeKind.DOUBLE : TypeKind.LONG, kind);
    }

    private static boolean isReal(TypeKind kind) {
        return kind == TypeKind.FLOAT || kind == TypeKind.DOUBLE;
    }
}
