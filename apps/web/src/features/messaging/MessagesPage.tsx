import { Mail, SquarePen } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { useParams } from "react-router";
import { EmptyState } from "@/components/EmptyState";
import { IconButton } from "@/components/IconButton";
import { PageHeader } from "@/components/PageHeader";
import { ChatLayout } from "@/features/chat/ChatLayout";
import { refreshSoon } from "@/features/chat/refresh";
import { useOpenModal } from "@/hooks/useModalRoute";
import { ConversationList } from "./ConversationList";
import { ConversationPane } from "./ConversationPane";
import { unreadKey } from "./unread";

export function MessagesPage(): ReactNode {
  const { conversationId: id } = useParams();
  const openModal = useOpenModal();
  const write = (): void => openModal("/compose/dm");
  // No event tells that a sender has deleted their account, and their messages with it.
  useEffect(() => refreshSoon(unreadKey), []);
  return (
    <ChatLayout
      list={
        <>
          <PageHeader
            title="Messages"
            actions={<IconButton icon={SquarePen} label="New message" className="-me-2" onClick={write} />}
          />
          <ConversationList onWrite={write} />
        </>
      }
      open={id && <ConversationPane key={id} id={id} />}
      placeholder={
        <EmptyState icon={Mail} title="Just between you two">
          Choose a conversation, or start a new one.
        </EmptyState>
      }
    />
  );
}
