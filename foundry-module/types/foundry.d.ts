// What Foundry documents and its published type definitions lack.

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      preMoveToken: (
        token: TokenDocument,
        movement: TokenDocument.MovementOperation,
        operation: Record<string, unknown>,
      ) => boolean | void;
      moveToken: (
        token: TokenDocument,
        movement: TokenDocument.MovementOperation,
        operation: Record<string, unknown>,
        user: User,
      ) => void;
      stopToken: (token: TokenDocument) => void;
    }
  }
}

declare global {
  interface SettingConfig {
    /** Since v14. */
    "core.messageMode": string;
  }

  namespace TokenDocument {
    interface Position {
      /** Since v14. */
      depth?: number;
      /** Since v14. */
      level?: string;
    }
  }
}

export {};
