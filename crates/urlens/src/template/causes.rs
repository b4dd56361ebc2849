//! What can be wrong with a template or its expansion.

crate::error::causes! {
    InvalidTemplate {
        TemplateUnclosed: "this expression is not closed",
            "end it with `}`, or write a literal `{` as `%7B`";
        TemplateStrayBrace: "this `}` closes no expression",
            "start the expression with `{`, or write a literal `}` as `%7D`";
        TemplateLiteral: "{} is not allowed in a template",
            "write it as a percent escape, such as `%20` for a space";
        TemplateEscape: "this `%` is not followed by two hex digits",
            "write a literal `%` as `%25`";
        TemplateOperator: "{} is reserved, and is not an operator",
            "an expression starts with a name, or with one of `+ # . / ; ? &`";
        TemplateMissingName: "a variable name is missing before {}",
            "write `{name}` or `{one,two}`, with at most one operator in front, as in `{?name}`";
        TemplateName: "{} is not allowed in a variable name",
            "a name has ASCII letters, digits, `_` and percent escapes, such as `%2D` for `-`";
        TemplateDot: "this dot does not stand between two parts of a name",
            "remove it, or write it as `%2E`";
        TemplatePrefixLength: "a prefix length must be from 1 to 9999, with no leading zero",
            "`{name:3}` gives the first 3 characters; templates have no patterns or defaults";
        TemplateAfterModifier: "{} cannot follow a modifier",
            "a variable takes either `:N` or `*`, and then comes `,` or `}`";
        TemplateCompositePrefix: "`{}` is a list or a map, so it has no prefix",
            "give it a string, or remove the `:N`";
    }
    TooLong {
        TemplateExpansion: "the expansion is longer than the limit of 64 MiB",
            "give shorter values, or use them fewer times";
    }
}
