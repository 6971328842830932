-- +goose Up

-- A direct conversation of two users, or a channel. Sending locks this row and mints the
-- message's id under that lock, so that ids within a conversation follow commit order.
CREATE TABLE conversations (
    id              bigint PRIMARY KEY DEFAULT next_id(),
    low_id          bigint REFERENCES users, -- the pair of a direct conversation
    high_id         bigint REFERENCES users,
    name            text NOT NULL DEFAULT '', -- of a channel
    creator_id      bigint REFERENCES users,  -- set exactly for a channel
    last_message_id bigint NOT NULL DEFAULT 0,
    rights_version  integer NOT NULL DEFAULT 0, -- raised whenever who may hear whom changes
    created_at      timestamptz NOT NULL DEFAULT now(),
    UNIQUE (low_id, high_id),
    CHECK (CASE WHEN creator_id IS NULL THEN coalesce(low_id < high_id, false) ELSE num_nulls(low_id, high_id) = 2 END)
);

-- Sending to a channel never writes here.
CREATE TABLE members (
    conversation_id bigint NOT NULL REFERENCES conversations,
    user_id         bigint NOT NULL REFERENCES users,
    id              bigint NOT NULL DEFAULT next_id(), -- the order of joining
    direct          boolean NOT NULL,
    last_read_id    bigint NOT NULL DEFAULT 0, -- only moves forward; joining a channel starts it at the last message
    muted           boolean NOT NULL DEFAULT false,
    -- In a direct conversation only:
    last_message_id bigint NOT NULL DEFAULT 0, -- the conversation's, to order the user's list
    notified_id     bigint NOT NULL DEFAULT 0, -- the last message that came while the user was not looking
    PRIMARY KEY (conversation_id, user_id)
);
CREATE INDEX members_joined ON members (conversation_id, id);
CREATE INDEX members_channels ON members (user_id, conversation_id) WHERE NOT direct;
CREATE INDEX members_inbox ON members (user_id, last_message_id) WHERE direct;
CREATE INDEX members_notified ON members (user_id, notified_id) WHERE notified_id > last_read_id;

-- Those whom a channel's creator has removed for good.
CREATE TABLE bars (
    conversation_id bigint NOT NULL REFERENCES conversations,
    user_id         bigint NOT NULL REFERENCES users,
    PRIMARY KEY (conversation_id, user_id)
);

CREATE TABLE messages (
    conversation_id bigint NOT NULL REFERENCES conversations,
    id              bigint NOT NULL,
    sender_id       bigint NOT NULL REFERENCES users,
    text            text NOT NULL, -- emptied on deletion
    client_nonce    text,
    created_at      timestamptz NOT NULL DEFAULT now(),
    edited_at       timestamptz,
    deleted_at      timestamptz,
    PRIMARY KEY (conversation_id, id),
    UNIQUE (sender_id, conversation_id, client_nonce)
);
