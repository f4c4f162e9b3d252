from ..rule import RuleMethod as DialogueMethod
