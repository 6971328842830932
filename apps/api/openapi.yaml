# Code generated from apps/api/rest by "make generate". DO NOT EDIT.
components:
  schemas:
    Account:
      additionalProperties: false
      properties:
        avatarUrl:
          type:
            - string
            - "null"
        bannerUrl:
          type:
            - string
            - "null"
        bio:
          type: string
        counts:
          $ref: "#/components/schemas/UserCounts"
        createdAt:
          format: date-time
          type: string
        displayName:
          type: string
        email:
          type: string
        entities:
          $ref: "#/components/schemas/Entities"
          description: Those of the bio.
        handle:
          type: string
        id:
          type: string
        isPrivate:
          type: boolean
        isVerified:
          type: boolean
        location:
          type: string
        viewer:
          $ref: "#/components/schemas/Relationship"
        website:
          type: string
      required:
        - email
        - bio
        - entities
        - location
        - website
        - bannerUrl
        - counts
        - viewer
        - createdAt
        - id
        - handle
        - displayName
        - avatarUrl
        - isVerified
        - isPrivate
      type: object
    Author:
      additionalProperties: false
      properties:
        avatarUrl:
          type:
            - string
            - "null"
        displayName:
          type: string
        handle:
          type: string
        id:
          type: string
        isPrivate:
          type: boolean
        isVerified:
          type: boolean
      required:
        - id
        - handle
        - displayName
        - avatarUrl
        - isVerified
        - isPrivate
      type: object
    Credentials:
      additionalProperties: false
      properties:
        emailOrHandle:
          type: string
        password:
          type: string
      required:
        - emailOrHandle
        - password
      type: object
    Draft:
      additionalProperties: false
      properties:
        text:
          description: Up to 280 code points, each link counting 23.
          type: string
      required:
        - text
      type: object
    Entities:
      additionalProperties: false
      properties:
        hashtags:
          items:
            $ref: "#/components/schemas/Hashtag"
          type: array
        mentions:
          items:
            $ref: "#/components/schemas/Mention"
          type: array
        urls:
          items:
            $ref: "#/components/schemas/URL"
          type: array
      required:
        - mentions
        - hashtags
        - urls
      type: object
    FieldError:
      additionalProperties: false
      properties:
        field:
          type: string
        message:
          type: string
      required:
        - field
        - message
      type: object
    Grant:
      additionalProperties: false
      properties:
        accessToken:
          type: string
        expiresIn:
          description: Seconds until the access token expires.
          format: int64
          type: integer
        refreshToken:
          description: Good for one refresh.
          type: string
        user:
          $ref: "#/components/schemas/Account"
      required:
        - accessToken
        - refreshToken
        - expiresIn
        - user
      type: object
    Hashtag:
      additionalProperties: false
      properties:
        end:
          format: int64
          type: integer
        start:
          format: int64
          type: integer
        tag:
          type: string
      required:
        - tag
        - start
        - end
      type: object
    Item:
      additionalProperties: false
      type: object
    Mention:
      additionalProperties: false
      properties:
        end:
          format: int64
          type: integer
        handle:
          type: string
        start:
          format: int64
          type: integer
        userId:
          type: string
      required:
        - handle
        - start
        - end
      type: object
    PagePost:
      additionalProperties: false
      properties:
        cursor:
          description: Pass it as ?cursor= for the next page. Null at the end of the list.
          type:
            - string
            - "null"
        hasMore:
          type: boolean
        items:
          items:
            $ref: "#/components/schemas/Post"
          type: array
      required:
        - items
        - cursor
        - hasMore
      type: object
    Placeholder:
      additionalProperties: false
      properties:
        deleted:
          type: boolean
        id:
          type: string
        unavailable:
          description: The viewer may not see the post.
          type: boolean
      required:
        - id
      type: object
    Post:
      additionalProperties: false
      properties:
        author:
          $ref: "#/components/schemas/Author"
        conversationId:
          description: The id of the post at the top of the thread.
          type: string
        counts:
          $ref: "#/components/schemas/PostCounts"
        createdAt:
          format: date-time
          type: string
        deleted:
          description: "Always false: a deleted post is a placeholder."
          type: boolean
        entities:
          $ref: "#/components/schemas/Entities"
        id:
          type: string
        media:
          items:
            $ref: "#/components/schemas/Item"
          maxItems: 0
          minItems: 0
          type: array
        quoteOf:
          anyOf:
            - oneOf:
                - $ref: "#/components/schemas/Post"
                - $ref: "#/components/schemas/Placeholder"
            - type: "null"
          description: The quoted post. What that quotes in turn is given only by id.
        quoteOfId:
          type:
            - string
            - "null"
        replyPolicy:
          description: That of the whole thread.
          enum:
            - everyone
            - following
            - mentioned
          type: string
        replyToId:
          type:
            - string
            - "null"
        repostOf:
          anyOf:
            - $ref: "#/components/schemas/Post"
            - type: "null"
          description: Set on a repost, which has no text and shows its original's counts and viewer flags.
        repostedBy:
          anyOf:
            - $ref: "#/components/schemas/Author"
            - type: "null"
        text:
          type: string
        viewer:
          $ref: "#/components/schemas/PostViewer"
      required:
        - id
        - author
        - text
        - createdAt
        - entities
        - media
        - counts
        - viewer
        - conversationId
        - replyToId
        - replyPolicy
        - quoteOfId
        - quoteOf
        - repostOf
        - repostedBy
        - deleted
      type: object
    PostCounts:
      additionalProperties: false
      properties:
        bookmarks:
          format: int32
          type: integer
        likes:
          format: int32
          type: integer
        replies:
          format: int32
          type: integer
        reposts:
          description: Reposts and quotes.
          format: int32
          type: integer
        views:
          format: int64
          type: integer
      required:
        - replies
        - reposts
        - likes
        - bookmarks
        - views
      type: object
    PostViewer:
      additionalProperties: false
      properties:
        bookmarked:
          type: boolean
        canReply:
          type: boolean
        liked:
          type: boolean
        reposted:
          type: boolean
      required:
        - liked
        - reposted
        - bookmarked
        - canReply
      type: object
    Problem:
      additionalProperties: false
      properties:
        code:
          description: Stable; programs may branch on it.
          type: string
        detail:
          description: For people; its wording may change.
          type: string
        errors:
          description: The inputs at fault.
          items:
            $ref: "#/components/schemas/FieldError"
          type: array
        status:
          format: int64
          type: integer
        title:
          type: string
        type:
          type: string
      required:
        - type
        - title
        - status
        - code
        - detail
      type: object
    Profile:
      additionalProperties: false
      properties:
        avatarUrl:
          type:
            - string
            - "null"
        bannerUrl:
          type:
            - string
            - "null"
        bio:
          type: string
        counts:
          $ref: "#/components/schemas/UserCounts"
        createdAt:
          format: date-time
          type: string
        displayName:
          type: string
        entities:
          $ref: "#/components/schemas/Entities"
          description: Those of the bio.
        handle:
          type: string
        id:
          type: string
        isPrivate:
          type: boolean
        isVerified:
          type: boolean
        location:
          type: string
        viewer:
          $ref: "#/components/schemas/Relationship"
        website:
          type: string
      required:
        - bio
        - entities
        - location
        - website
        - bannerUrl
        - counts
        - viewer
        - createdAt
        - id
        - handle
        - displayName
        - avatarUrl
        - isVerified
        - isPrivate
      type: object
    Registration:
      additionalProperties: false
      properties:
        displayName:
          description: Up to 50 characters.
          type: string
        email:
          type: string
        handle:
          description: 1 to 15 of A-Z, a-z, 0-9 and _.
          type: string
        password:
          description: 8 to 256 characters.
          type: string
      required:
        - email
        - handle
        - password
      type: object
    Relationship:
      additionalProperties: false
      properties:
        blocked:
          type: boolean
        followRequested:
          type: boolean
        followedBy:
          type: boolean
        following:
          type: boolean
        muted:
          type: boolean
      required:
        - following
        - followRequested
        - followedBy
        - blocked
        - muted
      type: object
    Renewal:
      additionalProperties: false
      properties:
        refreshToken:
          type: string
      required:
        - refreshToken
      type: object
    URL:
      additionalProperties: false
      properties:
        end:
          format: int64
          type: integer
        start:
          format: int64
          type: integer
        url:
          type: string
      required:
        - url
        - start
        - end
      type: object
    UserCounts:
      additionalProperties: false
      properties:
        followers:
          format: int32
          type: integer
        following:
          format: int32
          type: integer
        posts:
          description: Posts, replies, quotes and reposts.
          format: int32
          type: integer
      required:
        - followers
        - following
        - posts
      type: object
  securitySchemes:
    bearer:
      bearerFormat: JWT
      scheme: bearer
      type: http
info:
  description: Ids are strings. Lists take a cursor and a limit. Errors are RFC 9457 problems with a stable code.
  license:
    identifier: Apache-2.0
    name: Apache-2.0
  title: Microblog
  version: "1"
openapi: 3.1.0
paths:
  /api/v1/auth/login:
    post:
      operationId: login
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Credentials"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Grant"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      summary: Log in
      tags:
        - Authentication
  /api/v1/auth/me:
    get:
      operationId: getMe
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Account"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer: []
      summary: Get your own account
      tags:
        - Authentication
  /api/v1/auth/refresh:
    post:
      operationId: refresh
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Renewal"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Grant"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      summary: Trade a refresh token for new tokens
      tags:
        - Authentication
  /api/v1/auth/register:
    post:
      operationId: register
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Registration"
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Grant"
          description: Created
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      summary: Create an account and log in
      tags:
        - Authentication
  /api/v1/posts:
    post:
      operationId: createPost
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Draft"
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/Post"
                  - $ref: "#/components/schemas/Placeholder"
          description: Created
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer: []
      summary: Publish a post
      tags:
        - Posts
  /api/v1/posts/{id}:
    get:
      operationId: getPost
      parameters:
        - in: path
          name: id
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/Post"
                  - $ref: "#/components/schemas/Placeholder"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer: []
        - {}
      summary: Get a post
      tags:
        - Posts
  /api/v1/timeline/home:
    get:
      operationId: getHome
      parameters:
        - description: From the previous page.
          explode: false
          in: query
          name: cursor
          schema:
            description: From the previous page.
            type: string
        - description: A limit above 100 counts as 100.
          explode: false
          in: query
          name: limit
          schema:
            default: 20
            description: A limit above 100 counts as 100.
            format: int64
            minimum: 1
            type: integer
        - description: Lists only what is newer than this id.
          explode: false
          in: query
          name: after
          schema:
            description: Lists only what is newer than this id.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PagePost"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer: []
      summary: List your posts and those of the accounts that you follow
      tags:
        - Timelines
  /api/v1/users/{handle}:
    get:
      operationId: getUser
      parameters:
        - description: In any letter case, with or without its @.
          in: path
          name: handle
          required: true
          schema:
            description: In any letter case, with or without its @.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Profile"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer: []
        - {}
      summary: Get a profile
      tags:
        - Users
  /api/v1/users/{handle}/follow:
    delete:
      operationId: unfollow
      parameters:
        - description: In any letter case, with or without its @.
          in: path
          name: handle
          required: true
          schema:
            description: In any letter case, with or without its @.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Relationship"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer: []
      summary: Unfollow a user, or withdraw a request
      tags:
        - Graph
    post:
      operationId: follow
      parameters:
        - description: In any letter case, with or without its @.
          in: path
          name: handle
          required: true
          schema:
            description: In any letter case, with or without its @.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Relationship"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer: []
      summary: Follow a user, or ask to
      tags:
        - Graph
  /api/v1/users/{handle}/posts:
    get:
      operationId: listUserPosts
      parameters:
        - description: In any letter case, with or without its @.
          in: path
          name: handle
          required: true
          schema:
            description: In any letter case, with or without its @.
            type: string
        - description: From the previous page.
          explode: false
          in: query
          name: cursor
          schema:
            description: From the previous page.
            type: string
        - description: A limit above 100 counts as 100.
          explode: false
          in: query
          name: limit
          schema:
            default: 20
            description: A limit above 100 counts as 100.
            format: int64
            minimum: 1
            type: integer
        - description: Lists only what is newer than this id.
          explode: false
          in: query
          name: after
          schema:
            description: Lists only what is newer than this id.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PagePost"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer: []
        - {}
      summary: List a user's posts and reposts
      tags:
        - Timelines
