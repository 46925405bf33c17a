// A small dialect that uses each feature of declarations that `padopt learn` reads.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Loom_Dialect : Dialect {
  let name = "loom";
  let cppNamespace = "::mill::loom";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}

def Loom_Weave : I32EnumAttr<"Weave", "a weave", [
    I32EnumAttrCase<"Plain", 0, "plain">, I32EnumAttrCase<"Twill", 4, "twill">]> {
  let cppNamespace = "::mill::loom";
}

def Loom_Finish : I32BitEnumAttr<"Finish", "finishes", [
    I32BitEnumAttrCaseNone<"Raw", "raw">, I32BitEnumAttrCaseBit<"Washed", 0, "washed">,
    I32BitEnumAttrCaseBit<"Pressed", 1, "pressed">]> {
  let cppNamespace = "::mill::loom";
  let genSpecializedAttr = 0;
}

def Loom_FinishAttr : EnumAttr<Loom_Dialect, Loom_Finish, "finish"> {
  let assemblyFormat = "`<` $value `>`";
}

def Loom_DyeAttr : AttrDef<Loom_Dialect, "Dye"> {
  let mnemonic = "dye";
  let parameters = (ins StringRefParameter<>:$name, DefaultValuedParameter<"int64_t", "1">:$dips,
                        OptionalParameter<"FinishAttr">:$finish);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Loom_ThreadType : TypeDef<Loom_Dialect, "Thread"> {
  let mnemonic = "thread";
  let summary = "a thread";
}

def Loom_ClothType : TypeDef<Loom_Dialect, "Cloth"> {
  let mnemonic = "cloth";
  let summary = "a cloth";
  let parameters = (ins "::mlir::Type":$fibre, OptionalArrayRefParameter<"int64_t">:$folds);
  let assemblyFormat = "`<` $fibre (`,` `[` $folds^ `]`)? `>`";
}

def Loom_KnotType : TypeDef<Loom_Dialect, "Knot"> {
  let mnemonic = "knot";
  let summary = "a knot";
  let parameters = (ins "::mlir::Attribute":$shape);
  let hasCustomAssemblyFormat = 1;
}

class Loom_Op<string mnemonic, list<Trait> traits = []> : Op<Loom_Dialect, mnemonic, traits>;

def Loom_SpinOp : Loom_Op<"spin", [Pure]> {
  let arguments = (ins ConfinedAttr<I32Attr, [IntMinValue<1>]>:$plies,
                       DefaultValuedAttr<Loom_Weave, "Weave::Plain">:$weave,
                       DefaultValuedOptionalAttr<Loom_FinishAttr, "Finish::Raw">:$finish);
  let results = (outs Loom_ThreadType:$thread);
  let assemblyFormat = "$plies ($weave^)? (`finish` `` $finish^)? attr-dict";
}

def Loom_JoinOp : Loom_Op<"join", [Pure, AllTypesMatch<["left", "right", "joined"]>]> {
  let arguments = (ins Loom_ClothType:$left, Loom_ClothType:$right, UnitAttr:$hidden);
  let results = (outs Loom_ClothType:$joined);
  let assemblyFormat = "$left `,` $right (`hidden` $hidden^):(`seen`)? attr-dict `:` type($joined)";
}

def Loom_PickOp : Loom_Op<"pick", [Pure, TypesMatchWith<"result is the fibre", "cloth", "fibre",
    "::llvm::cast<ClothType>($_self).getFibre()">]> {
  let arguments = (ins Loom_ClothType:$cloth, Variadic<Index>:$at, DenseI64ArrayAttr:$static_at);
  let results = (outs AnyType:$fibre);
  let assemblyFormat = [{
    $cloth `` custom<DynamicIndexList>($at, $static_at) attr-dict `:` qualified(type($cloth))
  }];
}

def Loom_CutOp : Loom_Op<"cut", [AttrSizedOperandSegments, AttrSizedResultSegments]> {
  let arguments = (ins Optional<Index>:$width, VariadicOfVariadic<AnyType, "row_sizes">:$rows,
                       DenseI32ArrayAttr:$row_sizes, OptionalAttr<Loom_DyeAttr>:$dye);
  let results = (outs Variadic<AnyType>:$pieces, Optional<I1>:$frayed);
  let assemblyFormat = [{
    oilist(`width` `(` $width `)` | `dye` $dye) `[` $rows `]` `:` `[` type($rows) `]`
    `->` type($pieces) (`and` type($frayed)^)? attr-dict-with-keyword
  }];
}

def Loom_WeighOp : Loom_Op<"weigh", [AllElementTypesMatch<["bale", "weight"]>]> {
  let arguments = (ins Arg<MemRefRankOf<[F16, F32], [1, 2]>, "", [MemRead]>:$bale, I64Attr:$unit,
                       Type<CPred<"::mill::isScale($_self)">, "a scale">:$scale);
  let results = (outs AnyFloat:$weight);
  let assemblyFormat = "operands prop-dict attr-dict `:` functional-type(operands, results)";
}

def Loom_StopOp : Loom_Op<"stop", [Terminator, ParentOneOf<["FrameOp", "PatternOp"]>]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}

def Loom_BranchOp : Loom_Op<"branch", [Terminator]> {
  let successors = (successor AnySuccessor:$first, VariadicSuccessor<AnySuccessor>:$others);
  let assemblyFormat = "successors attr-dict";
}

def Loom_FrameOp : Loom_Op<"frame", [
    IsolatedFromAbove, OpAsmOpInterface, Symbol, SingleBlockImplicitTerminator<"StopOp">]> {
  let arguments = (ins SymbolNameAttr:$sym_name);
  let regions = (region SizedRegion<1>:$warp, MaxSizedRegion<1>:$weft);
  let assemblyFormat = "$sym_name $warp (`weft` $weft^)? attr-dict";
  let extraClassDeclaration = [{ static ::llvm::StringRef getDefaultDialect() { return "loom"; } }];
}

def Loom_PatternOp : Loom_Op<"pattern", [FunctionOpInterface, IsolatedFromAbove]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}

def Loom_TieOp : Loom_Op<"tie"> {
  let arguments = (ins Loom_ThreadType:$thread);
  let results = (outs Loom_KnotType:$knot);
  let hasCustomAssemblyFormat = 1;
}

def Loom_UnravelOp : Loom_Op<"unravel", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins Loom_KnotType:$knot);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$knot attr-dict `:` type($knot)";
}
